"""A title, a sentence and a row of buttons, in the little room that a phone's status has."""

import re

import htpy as h


def remark(title: h.Element, sentence: str | None, *buttons: h.Node) -> h.Element:
    # A line must not break inside the name of a fork.
    pieces = re.split(r"(\d[–-]\d)", sentence or "")
    text = [h.span[piece] if index % 2 else piece for index, piece in enumerate(pieces)]
    return h.div(".remark")[
        h.div[title, " ", sentence and h.p(".detail")[text]],
        any(buttons) and h.div(".buttons")[buttons],
    ]
