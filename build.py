"""Set up, build, serve and test Caro. Needs only Python 3.11+ and Node 20+."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Caro needs Python 3.11 or later: https://www.python.org/downloads/")

    from builder.cli import main

    sys.exit(main())
