"""The site's time, which all of its nodes share."""

import time
from collections.abc import Callable


class SiteClock:
    """Seconds since 1970, counted on the monotonic clock, so that setting the time moves no game.

    It starts from the system's clock. After that only the heartbeat adjusts it.
    """

    def __init__(
        self,
        system: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system, self._monotonic = system, monotonic
        self.set(system())

    def now(self) -> float:
        return self._monotonic() + self._offset

    def set(self, now: float) -> None:
        self._offset = now - self._monotonic()

    def advance_to(self, later: float) -> None:
        self._offset = max(self._offset, later - self._monotonic())

    @property
    def system_lead(self) -> float:
        """How far the system's clock is ahead. A pause between the two readings only lowers it."""
        return self._system() - self.now()
