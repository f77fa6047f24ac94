"""What is drawn over the stones: marks, and the chances of moves.

Marks carry their own colours, so that a saved picture, which has no style sheet, can have them.
"""

from collections.abc import Iterable
from math import atan2, degrees, hypot

import htpy as h

from engine.annotations import Mark, Shape
from engine.rules import Point

_INK, _HALO = "#8a2bb0", "#fffdf6"
_OUTLINES = {
    Shape.TRIANGLE: "M0-.44L.43.33H-.43Z",
    Shape.SQUARE: "M-.4-.4h.8v.8h-.8Z",
    Shape.CIRCLE: "M-.45 0a.45.45 0 1 0 .9 0a.45.45 0 1 0-.9 0",
    Shape.CROSS: "M-.17-.17l.34.34m0-.34l-.34.34",
}


def _place(point: Point, rows: int) -> str:
    return f"translate({point.col + 0.5} {rows - point.row - 0.5})"


def marks(shown: Iterable[Mark], rows: int) -> h.Element:
    return h.g(".marks", fill="none", stroke_linecap="round", stroke_linejoin="round")[
        (_mark(mark, rows) for mark in shown)
    ]


def _mark(mark: Mark, rows: int) -> h.Element:
    place, outline = _place(mark.point, rows), _OUTLINES.get(mark.shape)
    if mark.end:
        across, down = mark.end.col - mark.point.col, mark.point.row - mark.end.row
        place += f" rotate({degrees(atan2(down, across)):.1f})"
        head = "m-.3-.22l.3.22l-.3.22" if mark.shape is Shape.ARROW else ""
        outline = f"M.15 0H{hypot(across, down) - 0.1:.2f}{head}"
    drawing = h.g(data_mark=mark.shape.value, transform=place)
    if outline:
        return drawing[
            h.path(".halo", d=outline, stroke=_HALO, stroke_width=".15"),
            h.path(".ink", d=outline, stroke=_INK, stroke_width=".09"),
        ]
    # In hundredths, since a browser may not lay out text that is under a pixel high.
    text = h.text(
        font_size=(72, 56, 40, 32)[len(mark.text) - 1],
        font_weight="bold",
        text_anchor="middle",
        dy=".35em",
        transform="scale(.01)",
        fill=_INK,
    )
    return drawing[h.circle(r=".42", fill=_HALO, fill_opacity=".85"), text[mark.text]]


def shape_icon(shape: Shape) -> h.Element:
    point = Point(0, 0)
    if shape is Shape.ARROW:
        mark, box = Mark(shape, point, Point(1, 1)), ".45 -.55 1.1 1.1"
    else:
        mark, box = Mark(shape, point, text="A"), "-.1 -.1 1.2 1.2"
    return h.svg(".icon", viewBox=box, stroke_width=0, aria_hidden="true")[marks([mark], 1)]


def chances(scores: Iterable[tuple[Point, float]], rows: int) -> h.Fragment:
    """Each move's expected score in percent. The first move stands out."""
    return h.fragment[
        (
            h.g(
                class_=["chance", {"best": not rank, "lost": not score}],
                data_chance=str(point),
                transform=_place(point, rows),
            )[
                h.rect(x="-.48", y="-.48", width=".96", height=".96", rx=".25"),
                h.text(dy=".35em", transform="scale(.01)")[round(100 * score)],
            ]
            for rank, (point, score) in enumerate(scores)
        )
    ]


def rings(points: Iterable[Point], rows: int) -> h.Fragment:
    """For the moves with which lines part, and for the start of an arrow."""
    return h.fragment[(h.circle(".ring", r=".42", transform=_place(at, rows)) for at in points)]
