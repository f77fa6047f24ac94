"""Token buckets. Each is stored as one number: the time at which it will be full again."""

import math
import re
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

BUCKETS_MAX = 50_000
# Rounding must not cost a bucket its last token.
SLACK = 1e-4
_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_RATE = re.compile(rf"([1-9][0-9]{{0,8}}) ?(?:/|per) ?([1-9][0-9]{{0,3}})? ?({'|'.join(_UNITS)})s?")


class Rate(NamedTuple):
    """`amount` uses at once, which come back evenly over `seconds`."""

    amount: int
    seconds: float

    @classmethod
    def parse(cls, text: str) -> "Rate":
        found = _RATE.fullmatch(" ".join(text.lower().split()))
        if not found:
            raise ValueError(f"{text!r} is not a rate like '60 per 10 minutes'")
        return cls(int(found[1]), int(found[2] or 1) * _UNITS[found[3]])

    def times(self, factor: float) -> "Rate":
        return Rate(math.ceil(self.amount * factor), self.seconds)


class Buckets:
    """Past `most`, the one that was used longest ago is forgotten."""

    def __init__(self, most: int = BUCKETS_MAX, now: Callable[[], float] = time.monotonic) -> None:
        self._most, self._now = most, now
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._full_at)

    def take(self, key: str, rate: Rate, tokens: int = 1) -> float:
        """0 if they were taken, or else the seconds to wait. A negative number puts tokens back."""
        now, buckets = self._now(), self._full_at
        full_at = max(buckets.get(key, now), now) + tokens * rate.seconds / rate.amount
        if (wait := full_at - now - rate.seconds) <= SLACK:
            buckets[key], wait = full_at, 0
        if key in buckets:
            buckets.move_to_end(key)
        # A use adds at most one, so dropping two keeps up with no sweep.
        for _ in range(2):
            if not buckets or (len(buckets) <= self._most and next(iter(buckets.values())) > now):
                break
            buckets.popitem(last=False)
        return wait

    def forget_full(self) -> None:
        """It stops at the first that is not full: those behind it were used later still."""
        now, buckets = self._now(), self._full_at
        while buckets and next(iter(buckets.values())) <= now:
            buckets.popitem(last=False)

    def is_in_use(self, key: str) -> bool:
        return self._full_at.get(key, -math.inf) > self._now()
