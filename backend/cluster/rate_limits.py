"""How often each thing may be done, and who is counted as doing it."""

import ipaddress
import math
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum

from backend.cluster import metrics
from backend.cluster.buckets import Buckets, Rate
from backend.errors import RefusedError
from backend.settings import SetupError
from backend.wire.errors import ErrorCode

# The part of a person's allowance that nobody else at their address can use up.
RESERVED = 0.1
# How many people's allowances an address has, unless the limit names a rate for it.
CROWD = 100
# How many addresses' allowances an IPv6 /48 has. Its owner can pick any of 65,536 networks.
SITE = 4
_AT_ADDRESS = "_at_address"


class Limit(Enum):
    """A rate, what it counts, and perhaps the rate for all who share an address.

    Add one for a person, and count it with `request.me(limit)` or `request.anyone(limit)`.
    """

    GUESTS = "6000 per hour", "new guests from an address"
    ACCOUNTS = "10000 per hour", "new accounts from an address"
    SIGN_INS = "6000 per hour", "wrong passwords and codes from an address"
    GUESSES = "10 per 5 minutes", "wrong ones for a name, from an address, device or session"
    SPREAD_GUESSES = "200 per hour", "wrong ones for a name, from anywhere"
    FIRST_TRIES = "3 per hour", "tries at a name that count as an address's first"
    FIRST_GUESSES = "100 per hour", "such first tries, once the spread guesses are used up"
    PASSWORDS = "60 per 10 minutes", "sign-ins and new passwords by a person"
    PREVIEWS = "12000 per minute", "share addresses and their pictures from an address"
    DRAWINGS = "300 per minute", "pictures that had to be drawn for an address"

    REQUESTS = "1200 per minute", "requests by a person"
    MOVES = "600 per minute", "moves and actions over HTTP by a person"
    SOCKETS = "240 per minute", "sockets opened by a person"
    RETURNS = "60 per minute", "further ones, to a running game of their own"
    MESSAGES = "600 per 10 seconds", "socket messages by a person"
    CODES = "100 per 10 minutes", "room codes by a person"
    SEARCHES = "240 per minute", "searches for people by a person"
    ROOMS = "60 per 10 minutes", "rooms and challenges by a person", "3000 per 10 minutes"
    CHAT = "20 per 10 seconds", "chat messages by a person"
    ACTIONS = "60 per minute", "actions in rooms, plans, seeks, mutes and blocks by a person"
    CALLS = "120 per minute", "joins of calls, and changes to muting, by a person"
    SIGNALS = "300 per 10 seconds", "signals in calls by a person"
    LOOKS = "120 per minute", "returns to a room's tab by a person"
    WATCHES = "120 per minute", "turns of a tournament's pages by a person"
    NOTICES = "60 per minute", "changes to notices, preferences and subscriptions by a person"
    PUZZLES = "30 per hour", "puzzles sent to be published by a person", "200 per hour"
    TRIES = "60 per minute", "tries and solves of puzzles by a person"
    QUESTS = "120 per minute", "additions to progress in quests by a person"
    HISTORY = "120 per minute", "additions to the history of games by a person"
    PRACTICE = "120 per minute", "additions to progress in practice by a person"
    REPORTS = "20 per hour", "reports by a person", "200 per hour"
    FOLLOWS = "120 per 10 minutes", "follows, unfollows and changes of privacy by a person"
    TOURNAMENTS = "20 per hour", "tournaments by a person", "100 per hour"
    TABLES = "30 per minute", "tournaments' CSV files by a person", "120 per minute"
    EXPORTS = "10 per hour", "exports by a person", "100 per hour"
    TRANSLATIONS = "60 per hour", "reports of bad translations by a person", "120 per hour"

    def __init__(self, rate: str, counted: str, at_address: str = "") -> None:
        self.rate = Rate.parse(rate)
        self.at_address = Rate.parse(at_address) if at_address else None
        self.is_personal = counted.endswith("by a person")


class Cap(Enum):
    """How much may be held at once, or for how long. The label keeps equal numbers apart."""

    PERSON_SOCKETS = 20, "a person's sockets, besides those on their running games"
    CROWD_SOCKETS = 20_000, "an address's sockets with a token, before each person keeps fewer"
    ADDRESS_SOCKETS = 12_000, "an address's sockets with no token"
    NODE_SOCKETS = 24_000, "all sockets with no token"
    HELLO_SECONDS = 10, "until a socket's first message"
    HEADER_SECONDS = 20, "until a request's headers have arrived"
    BODY_SECONDS = 30, "from then until its body has"

    def __init__(self, default: int, _counted: str) -> None:
        self.default = default


DEFAULT_CAPS = {cap: cap.default for cap in Cap}
# Play draws on no address's pool.
_PLAY = {Limit.MOVES, Limit.MESSAGES, Limit.RETURNS, Limit.CALLS, Limit.SIGNALS, Limit.LOOKS}
_POOLED = {limit for limit in Limit if limit.is_personal} - _PLAY


class RateLimits:
    """`tuning` is `CARO_LIMITS`. Each way of spending refuses with `rate_limited`."""

    def __init__(self, *, enabled: bool, tuning: str = "") -> None:
        self.enabled = enabled
        self.caps = dict(DEFAULT_CAPS)
        # None where it is turned off.
        self._rates: dict[Limit, Rate | None] = {limit: limit.rate for limit in Limit}
        self._pools: dict[Limit, Rate | None] = {
            limit: limit.at_address for limit in Limit if limit.at_address
        }
        # Apart, so that a flood of one kind cannot push out the counts of another.
        self._buckets: defaultdict[str, Buckets] = defaultdict(Buckets)
        for entry in filter(str.strip, tuning.split(",")):
            name, _, value = entry.partition("=")
            try:
                self._tune(name.strip().lower(), value.strip())
            except ValueError as error:
                raise SetupError(f"CARO_LIMITS: {name.strip()}: {error}") from None
        if not enabled:
            self._rates = dict.fromkeys(Limit)

    def _tune(self, name: str, value: str) -> None:
        limit = Limit.__members__.get(name.removesuffix(_AT_ADDRESS).upper())
        if cap := Cap.__members__.get(name.upper()):
            if not (value.isdecimal() and 0 < int(value) < 10**9):
                raise ValueError(f"{value!r} is not a whole number above 0")
            self.caps[cap] = int(value)
        elif limit and (limit in _POOLED or not name.endswith(_AT_ADDRESS)):
            rates = self._pools if name.endswith(_AT_ADDRESS) else self._rates
            rates[limit] = None if value.lower() == "off" else Rate.parse(value)
        else:
            names = ", ".join(sorted(each.lower() for each in Limit.__members__ | Cap.__members__))
            raise ValueError(f"there is no such limit; choose from {names}")

    async def spend(self, limit: Limit, *who: str) -> None:
        if rate := self._rates[limit]:
            await self._spend(limit, "/".join(who), rate)

    async def allows(self, limit: Limit, *who: str) -> bool:
        """As `spend`, but it does not refuse."""
        rate = self._rates[limit]
        return not (rate and await self._take(limit, "/".join(who), rate))

    async def spend_as(self, limit: Limit, person: str | None, address: str) -> None:
        """Past their reserved part, people also draw on a pool for their address.

        So each guest that someone makes adds only that part. Those with no token have a pool apart.
        """
        if not (rate := self._rates[limit]):
            return
        if person:
            await self._spend(limit, person, rate)
            if not await self._take(limit, f"{person}/reserved", rate.times(RESERVED)):
                return
        if pool := self._pools.get(limit, rate.times(CROWD)):
            for key, share in _shares(address, pool, "people" if person else "visitors"):
                await self._spend(limit, key, share)

    async def spend_at(self, limit: Limit, address: str, about: str = "") -> None:
        if rate := self._rates[limit]:
            for key, share in _shares(address, rate, about):
                await self._spend(limit, key, share)

    async def refund(self, limit: Limit, *who: str, in_full: bool = False) -> None:
        if rate := self._rates[limit]:
            await self._take(limit, "/".join(who), rate, -rate.amount if in_full else -1)

    async def refund_at(
        self, limit: Limit, address: str, about: str = "", *, in_full: bool = False
    ) -> None:
        if rate := self._rates[limit]:
            for key, share in _shares(address, rate, about):
                await self._take(limit, key, share, -rate.amount if in_full else -1)

    @asynccontextmanager
    async def unless_refused(self, limit: Limit, address: str) -> AsyncIterator[None]:
        """A name that was taken must not cost a crowd one of its places. It is a mere request."""
        await self.spend_at(limit, address)
        try:
            yield
        except RefusedError:
            await self.spend_as(Limit.REQUESTS, None, address)
            await self.refund_at(limit, address)
            raise

    def message_wait(self, sender: str, *, has_token: bool) -> float:
        """0, or the seconds until a message may be sent. It is on the path of every move."""
        if not (rate := self._rates[Limit.MESSAGES]):
            return 0
        wait = self._buckets["MESSAGES"].take(sender, rate if has_token else rate.times(RESERVED))
        if wait:
            metrics.RATE_LIMITED.labels("messages").inc()
        return wait

    async def remember(self, key: str, seconds: float) -> None:
        if self.enabled:
            await self._take(None, key, Rate(1, seconds), -1)
            await self._take(None, key, Rate(1, seconds))

    async def recalls(self, key: str) -> bool:
        return self._buckets[""].is_in_use(key)

    def forget_idle(self) -> None:
        for buckets in self._buckets.values():
            buckets.forget_full()

    async def _spend(self, limit: Limit, key: str, rate: Rate) -> None:
        if wait := await self._take(limit, key, rate):
            metrics.RATE_LIMITED.labels(limit.name.lower()).inc()
            raise RefusedError(ErrorCode.RATE_LIMITED, math.ceil(wait))

    async def _take(self, limit: Limit | None, key: str, rate: Rate, tokens: int = 1) -> float:
        return self._buckets[limit.name if limit else ""].take(key, rate, tokens)


def site_of(address: str) -> str:
    """The /48 that an IPv6 network lies in. Any other address stands for itself."""
    if "/" not in address:
        return address
    return str(ipaddress.IPv6Network(address).supernet(new_prefix=48))


def _shares(address: str, rate: Rate, about: str) -> list[tuple[str, Rate]]:
    """The narrower first, so that what it refuses costs its neighbours nothing."""
    shares = [(f"{address}/{about}", rate)]
    if (site := site_of(address)) != address:
        shares.append((f"{site}/{about}", rate.times(SITE)))
    return shares
