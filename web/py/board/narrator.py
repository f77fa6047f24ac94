"""Tells a screen reader what happens on the board."""

import js

from engine.rules import Board
from web.py.board.narration import change_text, position_text
from web.py.board.picture import Picture
from web.py.browser import dom

# A quick reply must not remove a move that has yet to be read out.
_LINES_KEPT = 4


class Narrator:
    def __init__(self) -> None:
        self._told = Board()
        self._picture = Picture(self._told)
        self._position = ""
        self._is_due = False

    def follow(self, picture: Picture) -> None:
        """The words come after the next paint, so that a stone never waits for them."""
        self._picture = picture
        if not self._is_due:
            self._is_due = True
            dom.after_paint(self._tell)

    def _tell(self) -> None:
        self._is_due = False
        before, self._told = self._told, self._picture.board
        if text := change_text(before, self._picture):
            log, line = dom.by_id("narration"), js.document.createElement("p")
            line.textContent = text
            log.append(line)
            if log.childElementCount > _LINES_KEPT:
                log.firstElementChild.remove()
        if (position := position_text(self._told)) != self._position:
            dom.by_id("position").textContent = self._position = position
