"""A sentence with a running time in it."""

import htpy as h

from web.py.online.words import time_text


def timer(seconds: float) -> h.Element:
    """As a timer, it is not read out again each second."""
    return h.span(role="timer", aria_live="off")[time_text(max(seconds, 0))]


def countdown(text: str, seconds: float, name: str = "") -> h.Element:
    before, _time, after = text.partition("{time}")
    return h.p(".detail")[before.format(name=name), timer(seconds), after.format(name=name)]
