"""Files and numbers named on the command line."""

import argparse
import sys
from pathlib import Path

from backend.errors import CommandError
from engine.files.decoding import MOST_BYTES


def read_file(name: str) -> bytes:
    """The file, or standard input for `-`. One byte past the limit shows that there was more."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MOST_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {file_label(name)}: {error.strerror}") from error


def file_label(name: str) -> str:
    return "standard input" if name == "-" else name


def counting_number(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
