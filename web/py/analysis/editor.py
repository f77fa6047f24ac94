"""Setting up a position stone by stone."""

from dataclasses import dataclass, replace

import htpy as h

from engine.rules import SIZES, Board, Point, Side
from web.py.controls import button, choice, stone
from web.py.language import _
from web.py.shell.views import Parts


@dataclass(frozen=True)
class Editor:
    board: Board
    brush: Side = Side.X

    def touch(self, point: Point) -> "Editor":
        """Take away the stone that is there, or else put one of the brush's side."""
        board = self.board
        if board.is_empty(point):
            return replace(self, board=board.put(point, self.brush))
        return replace(self, board=replace(board, x=board.x - {point}, o=board.o - {point}))

    def resized(self, size: int) -> "Editor":
        """Keeps the stones that fit."""
        blank = Board(size)
        x, o = (filter(blank.__contains__, self.board.stones(side)) for side in Side)
        return replace(self, board=Board.set_up(size, x, o, self.board.turn))


def editor_parts(editor: Editor, prompt: h.Node) -> Parts:
    sides = {side.value: stone(side) for side in Side}
    sizes = {str(size): f"{size}×{size}" for size in SIZES}
    return {
        "gauge": h.p(".detail")[_("Tap a point to add a stone, or a stone to remove it.")],
        "status": prompt
        or h.div(".pair")[
            choice(_("Stone to add"), "brush", sides, editor.brush.value),
            choice(_("Side to move"), "turn", sides, editor.board.turn.value),
        ],
        "tools": h.div(".form")[
            h.div(".buttons")[
                button(_("Clear"), "clear"),
                button(_("Cancel"), "cancel-edit"),
                button(_("Done"), "finish-edit", primary=True),
            ],
            choice(_("Board"), "size", sizes, editor.board.size),
        ],
        "stepper": None,
        "moves": None,
    }
