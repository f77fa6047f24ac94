"""The style sheet is sent before the board accepts a tap, so it goes without its comments."""

import re

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|/\*.*?\*/""", re.DOTALL)


def compact(sheet: str) -> str:
    """Drops comments, indentation and blank lines."""
    lines = map(str.strip, _STRING_OR_COMMENT.sub(r"\1", sheet).splitlines())
    return "\n".join(filter(None, lines))
