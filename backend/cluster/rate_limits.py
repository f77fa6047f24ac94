"""How often each thing may be done. Those for an address leave room for a class of 40."""

import math
import time
from enum import Enum

from limits import parse
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from backend.errors import RefusedError
from backend.wire.errors import ErrorCode


class Limit(Enum):
    """Each is a rate and what it counts. The label keeps Enum from merging equal rates."""

    GUESTS = "150 per 10 minutes", "new guests from an address"
    ACCOUNTS = "150 per 10 minutes", "new accounts from an address"
    SIGN_INS = "300 per 10 minutes", "passwords and recovery codes from an address"
    GUESSES = "10 per 5 minutes", "wrong ones in a row for a name, from an address"
    SPREAD_GUESSES = "200 per hour", "wrong ones in a row for a name, from anywhere"
    CODES = "200 per 10 minutes", "room codes from an address"
    SOCKETS = "1200 per minute", "sockets from an address"
    ROOMS_AT_ADDRESS = "600 per 10 minutes", "rooms from an address"
    ROOMS = "60 per 10 minutes", "rooms and challenges by a person"
    CHAT = "20 per 10 seconds", "chat messages by a person"
    ACTIONS = "60 per minute", "actions in rooms, plans, seeks, mutes and blocks by a person"
    CALLS = "120 per minute", "joins of calls, and changes to muting, by a person"
    SIGNALS = "300 per 10 seconds", "signals in calls by a person"
    LOOKS = "120 per minute", "returns to a room's tab by a person"
    NOTICES = "60 per minute", "changes to notices, preferences and subscriptions by a person"
    PUZZLES_AT_ADDRESS = "200 per hour", "puzzles sent to be published from an address"
    PUZZLES = "30 per hour", "puzzles sent to be published by a person"
    TRIES = "60 per minute", "tries and solves of puzzles by a person"
    QUESTS = "120 per minute", "additions to progress in quests by a person"
    HISTORY = "120 per minute", "additions to the history of games by a person"
    PRACTICE = "120 per minute", "additions to progress in practice by a person"
    REPORTS = "20 per hour", "reports by a person"
    PREVIEWS = "600 per minute", "share addresses and their pictures from an address"
    DRAWINGS = "120 per minute", "pictures that had to be drawn for an address"
    FOLLOWS = "120 per 10 minutes", "follows, unfollows and changes of privacy by a person"
    SEARCHES = "1200 per minute", "searches for people from an address"
    TOURNAMENTS = "20 per hour", "tournaments by a person"
    TOURNAMENTS_AT_ADDRESS = "100 per hour", "tournaments from an address"
    EXPORTS = "10 per hour", "exports by a person"

    def __init__(self, rate: str, _counted: str) -> None:
        self.rate = parse(rate)


class RateLimits:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    async def spend(self, limit: Limit, *who: str) -> None:
        if self._enabled:
            await spend(self._counts, limit, *who)

    async def forgive(self, limit: Limit, *who: str) -> None:
        await self._counts.clear(limit.rate, limit.name, *who)


async def spend(counts: FixedWindowRateLimiter, limit: Limit, *who: str) -> None:
    if not await counts.hit(limit.rate, limit.name, *who):
        window = await counts.get_window_stats(limit.rate, limit.name, *who)
        raise RefusedError(
            ErrorCode.RATE_LIMITED, max(1, math.ceil(window.reset_time - time.time()))
        )
