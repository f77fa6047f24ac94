"""Stones as a plain SVG drawing, for illustrations and for saving as a picture."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import Board
from web.py.board.picture import Picture
from web.py.board.views import coordinates, ruling, strokes

_PIXELS = 1080
_CROSS = "m-.25-.25l.5.5m0-.5l-.5.5"


def stones(board: Board, rows: int) -> h.Element:
    return h.g(stroke_width="0.13", stroke_linecap="round")[
        (
            h.path(".x", d=f"M{col + 0.5} {rows - row - 0.5}{_CROSS}", stroke="#d0352b")
            for col, row in sorted(board.x)
        ),
        (
            h.circle(
                ".o",
                cx=f"{col}.5",
                cy=f"{rows - row - 0.5}",
                r=".29",
                stroke="#1f5fc4",
                fill="#fff",
            )
            for col, row in sorted(board.o)
        ),
    ]


@lru_cache(maxsize=64)
def thumbnail(board: Board) -> Markup:
    frame = h.svg(".diagram", viewBox=f"0 0 {board.size} {board.size}", aria_hidden="true")
    return Markup(frame[ruling(board.size, board.size), stones(board, board.size)])


def standalone(picture: Picture) -> str:
    """A whole SVG document, which needs no style sheet."""
    size, last = picture.board.size, picture.last
    left, width = -0.05 * size, 1.07 * size
    frame = {
        "x": f"{left:.2f}",
        "y": f"{-0.02 * size:.2f}",
        "width": f"{width:.2f}",
        "height": f"{width:.2f}",
    }
    wins, dead = ([s for s in picture.strokes if s.kind == kind] for kind in ("win", "dead"))
    return str(
        h.svg(
            xmlns="http://www.w3.org/2000/svg",
            viewBox=" ".join(frame.values()),
            width=_PIXELS,
            height=_PIXELS,
            font_family="sans-serif",
            stroke_linecap="round",
        )[
            h.rect(frame, fill="#fffdf6"),
            ruling(size, size),
            coordinates(size),
            h.g(stroke="#ffe594", stroke_width=".9")[strokes(wins, size)],
            last
            and h.circle(cx=f"{last.col}.5", cy=f"{size - last.row - 0.5}", r=".5", fill="#ffd24d"),
            stones(picture.board, size),
            h.g(stroke="#25282e", stroke_width=".11", stroke_dasharray=".16 .2")[
                strokes(dead, size)
            ],
        ]
    )
