"""How far down each screen was scrolled, so that coming back to a list keeps one's place."""

from collections import deque

from web.py.browser.interface import Browser

_STEPS_KEPT = 20


class Places:
    def __init__(self, browser: Browser) -> None:
        self._document = browser.document
        self._trail: deque[tuple[str, float]] = deque(maxlen=_STEPS_KEPT)
        self._place = 0.0

    def follow(self, left: str | None, entered: str) -> None:
        """Before the screen changes."""
        self._place = 0.0
        if self._trail and self._trail[-1][0] == entered:
            _address, self._place = self._trail.pop()
        elif left is not None and left != entered:
            self._trail.append((left, self._document.scroll_position))

    def restore(self) -> None:
        """For a screen that has its content, which is drawn after the next paint."""
        if self._place:
            self._document.after_paint(lambda: self._document.after_paint(self._scroll))

    def _scroll(self) -> None:
        if place := self._place:
            self._place = 0.0
            self._document.scroll_to(place)
