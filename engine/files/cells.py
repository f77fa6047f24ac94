"""Files with a few numbers on each line, which may have been through a spreadsheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# All that is left of a move, in a file that is cut off.
LONE_COLUMN = re.compile(r"[1-9][0-9]?,")


class Row(NamedTuple):
    number: int
    text: str


def rows(text: str) -> Iterator[Row]:
    """The lines that are not empty."""
    for number, line in enumerate(text.split("\n"), 1):
        if stripped := cells(line):
            yield Row(number, stripped)


def cells(line: str) -> str:
    """A line without the quotes and empty cells that a spreadsheet adds."""
    line = line.replace('"', "").strip()
    return line if LONE_COLUMN.fullmatch(line) else line.rstrip(",;\t ")
