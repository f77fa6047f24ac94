"""Tells a screen reader what happens on the board."""

from engine.rules import Board
from web.py.board.narration import change_text, position_text
from web.py.board.picture import Picture
from web.py.browser.interface import Browser


class Narrator:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._told = Board()
        self._picture = Picture(self._told)
        self._position = ""
        self._is_due = False

    def follow(self, picture: Picture) -> None:
        """The words come after the next paint, so that a stone never waits for them."""
        self._picture = picture
        if not self._is_due:
            self._is_due = True
            self._browser.document.after_paint(self._tell)

    def _tell(self) -> None:
        self._is_due = False
        before, self._told = self._told, self._picture.board
        if text := change_text(before, self._picture):
            self._browser.board.narrate(text)
        if (position := position_text(self._told)) != self._position:
            self._position = position
            self._browser.board.describe(position)
