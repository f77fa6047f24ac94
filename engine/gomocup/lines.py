"""Lines from the other end of a pipe, which may send anything."""

import re
from collections.abc import Iterator
from io import RawIOBase
from typing import IO

LONGEST_LINE = 4096


def read_lines(pipe: IO[bytes] | RawIOBase) -> Iterator[str]:
    """Each line of an unbuffered pipe that is not blank, cut to `LONGEST_LINE` bytes.

    A line may end in a lone CR, so `readline` would wait for ever for the LF.
    """
    unfinished = b""
    while chunk := pipe.read(LONGEST_LINE):
        *lines, unfinished = (
            line[:LONGEST_LINE] for line in re.split(b"[\r\n]", unfinished + chunk)
        )
        yield from filter(None, map(_text, lines))
    if last := _text(unfinished):
        yield last


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip()
