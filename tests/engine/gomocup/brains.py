"""Command lines of brains: ours, and ones that misbehave."""

import shutil
import sys
import sysconfig

PBRAIN = shutil.which("pbrain-caro", path=sysconfig.get_path("scripts"))

_SCRIPT = """
import sys, threading
for line in sys.stdin:
    if line.startswith("START"):
        print({start!r}, flush=True)
    elif line.startswith(("BEGIN", "TURN", "DONE")):
        {move}
        sys.stdout.flush()
"""


def scripted(move, start="OK"):
    """A brain that runs the statement `move` whenever it is to move."""
    return (sys.executable, "-c", _SCRIPT.format(start=start, move=move))
