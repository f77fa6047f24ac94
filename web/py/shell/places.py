"""How far down each screen was scrolled, so that Back and Forward keep one's place."""

from time import monotonic

from web.py.browser.interface import Browser

_PLACES_KEPT = 100
# A screen that takes longer to fill stays at its top, since the player is reading it by then.
_WAIT_SECONDS = 10
# A list may have lost a row or two meanwhile.
_NEAR_ENOUGH = 0.9


class Places:
    def __init__(self, browser: Browser) -> None:
        self._document, self._location = browser.document, browser.location
        self._places: dict[str, float] = {}
        """By step of the history, and by address for the latest visit to each."""
        self._step = ""
        self._wanted = self._reached = self._wanted_until = 0.0

    def follow(self, left: str | None) -> None:
        """Before the screen changes."""
        if left is not None:
            still_ahead = 0.0 if self._reached else self._wanted
            place = self._document.scroll_position or still_ahead
            for key in (self._step, left):
                self._places.pop(key, None)
                self._places[key] = place
                if len(self._places) > _PLACES_KEPT:
                    del self._places[next(iter(self._places))]
        self._step = self._location.step()
        self.return_to(self._step)

    def return_to(self, key: str) -> None:
        """Scroll to where an address or a step was left, as soon as the screen is long enough."""
        self._wanted, self._reached = self._places.get(key, 0.0), 0.0
        self._wanted_until = monotonic() + _WAIT_SECONDS

    def before_draw(self) -> None:
        """The page is the player's once they have scrolled it."""
        if self._wanted and (
            self._document.scroll_position != self._reached or monotonic() > self._wanted_until
        ):
            self._wanted = 0.0

    def after_draw(self) -> None:
        """Each time, since the browser scrolls on by the height of what arrives late above."""
        if self._wanted:
            self._document.scroll_to(self._wanted)
            if self._document.scroll_position < _NEAR_ENOUGH * self._wanted:
                self._document.scroll_to_top()
            self._reached = self._document.scroll_position
