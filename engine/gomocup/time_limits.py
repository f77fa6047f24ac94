"""The manager's clock, and how much of it a move may use."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from math import inf

# Kept back for the search's last slice, the pipes and a busy machine.
_RESERVE_SHARE = 0.1
_RESERVE_SECONDS = 0.04
_MOVES_TO_PLAN_FOR = 20


@dataclass(frozen=True)
class TimeLimits:
    """In seconds. `left` is None until the manager or a move has said what is left."""

    turn: float = inf
    match: float | None = None
    left: float | None = None

    def told(self, key: str, value: str) -> TimeLimits:
        """The limits after an INFO command. One that makes no sense changes nothing."""
        if not re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]*)?", value):
            return self
        seconds = float(value) / 1000
        if key == "timeout_turn":
            return replace(self, turn=seconds)
        if key == "timeout_match":
            return replace(self, match=seconds if seconds > 0 else inf)
        return replace(self, left=seconds) if key == "time_left" else self

    def restarted(self) -> TimeLimits:
        return replace(self, left=None)

    def after(self, seconds: float) -> TimeLimits:
        """The limits after a move that took this long, for managers that do not say."""
        return replace(self, left=self._remaining - seconds) if self._remaining < inf else self

    def seconds_to_think(self) -> float:
        allowed = min(self.turn, self._remaining / _MOVES_TO_PLAN_FOR)
        return max(0.0, allowed * (1 - _RESERVE_SHARE) - _RESERVE_SECONDS)

    @property
    def _remaining(self) -> float:
        # In a match without a limit, time_left means nothing, and some managers send 0.
        if self.left is None or self.match == inf:
            return self.match or inf
        return self.left
