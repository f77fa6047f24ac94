"""Setting up a position stone by stone."""

from dataclasses import dataclass, replace

import htpy as h

from engine.rules import SIZES, Board, Point, Side
from web.py.controls import button, choice, stone, tool
from web.py.icons import Icon
from web.py.language import _
from web.py.shell.screen import Screen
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


class EditingScreen(Screen):
    """Has the actions of the editor's controls."""

    editor: Editor | None = None

    def edit(self, editor: Editor) -> None:
        """The position has been changed."""
        self.editor = editor

    def do_brush(self, side: str) -> None:
        self.editor = self.editor and replace(self.editor, brush=Side(side))

    def do_turn(self, side: str) -> None:
        if editor := self.editor:
            self.edit(replace(editor, board=replace(editor.board, turn=Side(side))))

    def do_size(self, size: str) -> None:
        if self.editor:
            self.edit(self.editor.resized(int(size)))

    def do_clear(self, _value: str) -> None:
        if self.editor:
            self.edit(Editor(Board(self.editor.board.size)))


def touch_advice() -> h.Element:
    return h.p(".detail")[_("Tap a point to add a stone, or a stone to remove it.")]


def brushes(editor: Editor) -> h.Element:
    sides = {side.value: stone(side) for side in Side}
    return h.div(".pair")[
        choice(_("Stone to add"), "brush", sides, editor.brush.value),
        choice(_("Side to move"), "turn", sides, editor.board.turn.value),
    ]


def sizes(editor: Editor) -> h.Element:
    options = {str(size): f"{size}×{size}" for size in SIZES}
    return choice(_("Board"), "size", options, editor.board.size)


def editor_parts(editor: Editor, prompt: h.Node) -> Parts:
    return {
        "gauge": touch_advice(),
        "status": prompt or brushes(editor),
        "tools": h.div(".form")[
            h.div(".buttons")[
                button(_("Clear"), "clear"),
                button(_("Cancel"), "cancel-edit"),
                button(_("Done"), "finish-edit", primary=True),
            ],
            sizes(editor),
        ],
        "stepper": None,
        "moves": None,
    }


def offer_puzzle(parts: Parts, *, online: bool) -> Parts:
    """With a server, the tools gain one that leads to the puzzle editor."""
    compose = online and tool(Icon.PUZZLES, _("Puzzle"), "compose")
    return parts | {"tools": [parts["tools"], compose]}
