"""Stones as a plain SVG drawing, for illustrations and for saving as a picture."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import Board, Point
from web.py.board.frame import Frame, padded
from web.py.board.picture import Picture
from web.py.board.views import coordinates, edge, paper, ruling, strokes

_PIXELS = 1080
_X, _O, _PAPER = "#d0352b", "#1f5fc4", "#fffdf6"
_CROSS = "m-.25-.25l.5.5m0-.5l-.5.5"


def stones(board: Board, rows: int) -> h.Element:
    return h.g(stroke_width="0.13", stroke_linecap="round")[
        (
            h.path(".x", d=f"M{col + 0.5} {rows - row - 0.5}{_CROSS}", stroke=_X)
            for col, row in sorted(board.x)
        ),
        (
            h.circle(
                ".o",
                cx=f"{col}.5",
                cy=f"{rows - row - 0.5}",
                r=".29",
                stroke=_O,
                fill="#fff",
            )
            for col, row in sorted(board.o)
        ),
    ]


def numbered_stones(board: Board, numbers: Mapping[Point, int]) -> h.Node:
    """A stone that has a number is pale, and its number stands out on it."""
    size = board.size
    plain = replace(board, x=board.x.difference(numbers), o=board.o.difference(numbers))
    pale = replace(board, x=board.x - plain.x, o=board.o - plain.o)

    def labels(halo: bool) -> h.Node:
        return (
            h.text(
                x=f"{point.col}.5",
                y=f"{size - point.row - 0.32:.2f}",
                font_size=".5" if number < 100 else ".4",
                fill=_PAPER if halo else _X if point in board.x else _O,
            )[number]
            for point, number in numbers.items()
        )

    return [
        stones(plain, size),
        h.g(opacity=".35")[stones(pale, size)],
        h.g(font_weight="bold", text_anchor="middle", stroke_linejoin="round")[
            h.g(stroke=_PAPER, stroke_width=".1")[labels(halo=True)],
            h.g(".numbers")[labels(halo=False)],
        ],
    ]


@lru_cache(maxsize=64)
def thumbnail(board: Board, frame: Frame | None = None) -> Markup:
    size = board.size
    frame = frame or Frame.whole(size)
    # A little more than the frame, so that lines run on through a side that is cut.
    left, top, span = frame.col - 0.2, size - frame.row - frame.span - 0.2, frame.span + 0.4
    box = f"{left:g} {top:g} {span:g} {span:g}"
    drawing = h.svg(".diagram.small", viewBox=box, aria_hidden="true")
    return Markup(drawing[paper(size), stones(board, size)])


def close_up(board: Board) -> Markup:
    """A thumbnail of just the part that has stones."""
    return thumbnail(board, Frame.around(board.size, padded(board.x | board.o)))


def standalone(picture: Picture, *, numbers: bool = False, squares: bool = False) -> str:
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
            h.rect(frame, fill=_PAPER),
            ruling(size, size, squares=squares),
            h.g(stroke="#7394b6", stroke_width=".07")[edge(size, squares=squares)],
            coordinates(size),
            h.g(stroke="#ffe594", stroke_width=".9")[strokes(wins, size)],
            last
            and h.circle(cx=f"{last.col}.5", cy=f"{size - last.row - 0.5}", r=".5", fill="#ffd24d"),
            numbered_stones(picture.board, picture.numbers)
            if numbers
            else stones(picture.board, size),
            h.g(stroke="#25282e", stroke_width=".11", stroke_dasharray=".16 .2")[
                strokes(dead, size)
            ],
            Markup(picture.overlay),
        ]
    )
