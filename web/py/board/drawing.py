"""Stones as a plain SVG drawing, for illustrations."""

import htpy as h

from engine.rules import Board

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
