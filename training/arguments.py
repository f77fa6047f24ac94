"""The kinds of number that the commands take."""

from argparse import ArgumentTypeError
from math import isfinite


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


def natural(text: str) -> int:
    if int(text) < 0:
        raise ArgumentTypeError("must be 0 or more")
    return int(text)


def rate(text: str) -> float:
    if not (isfinite(float(text)) and float(text) > 0):
        raise ArgumentTypeError("must be above 0")
    return float(text)
