"""What a node's lobby sockets show: read once, encoded once, and sent only when it changes."""

import asyncio
import math
import time
from collections.abc import Collection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from backend.cluster.node import Node
from backend.lobby import counts, lists
from backend.wire.lobby import Card, Counts, LobbyNews, OpenGame

TOPIC = "lobby"
LOOK_EVERY = 0.5
# Counts and boards are read less often than open games, which people are waiting for.
COUNT_EVERY = 2.0
_BOARDS_EVERY = 1.0
# A message costs about 0.1 ms, so news takes some 3% of a core however large the crowd.
SENDS_A_SECOND = 250


class Changed(Struct, frozen=True):
    """The feed has a new snapshot. It never leaves the node."""


class Snapshot(NamedTuple):
    """A part that has not changed is the same object. `open` has spares, for those who block."""

    counts: Counts
    open: tuple[OpenGame, ...]
    best: tuple[Card, ...]


class Allowance:
    """Spreads a node's messages out in time. Each round of news takes one for every viewer.

    Other news waits until a round is left over, so that an open game can usually go at once.
    """

    def __init__(self) -> None:
        self._left, self._at = math.inf, -math.inf

    def allows(self, viewers: int, now: float, *, urgent: bool) -> bool:
        self._left = min(2 * viewers, self._left + (now - self._at) * SENDS_A_SECOND)
        self._at = now
        return self._left >= (1 if urgent else 2) * viewers

    def spend(self, viewers: int) -> None:
        self._left -= viewers


class LobbyFeed:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.viewers = self.nameless = 0
        self.snapshot: Snapshot | None = None
        self._allowance = Allowance()
        self._looking = asyncio.Lock()
        self._noted = (0, node.generation)
        self._named, self._all_nameless = Counts(0, 0), 0
        self._boards_at = -math.inf
        self._hosts: frozenset[str] = frozenset()
        self._frames: dict[tuple[bool, ...], bytes] = {}

    async def current(self) -> Snapshot:
        async with self._looking:
            if not self.snapshot:
                found = await self._open(), await lists.best_games()
                self.snapshot = self._taken(Snapshot(await self.counts(), *found))
            return self.snapshot

    async def counts(self) -> Counts:
        if await self._note_nameless():
            self._all_nameless = await counts.nameless()
        return Counts(self._named.online + self._all_nameless, self._named.playing)

    async def recount(self) -> None:
        self._named = await counts.named(self._node.now())
        self._all_nameless = await counts.nameless()

    def frame(
        self, snapshot: Snapshot, shown: Snapshot | None, apart: Collection[str], *, boards: bool
    ) -> bytes | None:
        """What brings a viewer from `shown` to `snapshot`. Most viewers get the same bytes."""
        wanted = (
            boards and not (shown and shown.counts is snapshot.counts),
            not (shown and shown.open is snapshot.open),
            boards and not (shown and shown.best is snapshot.best),
        )
        if not any(wanted):
            return None
        if snapshot is not self.snapshot or not self._hosts.isdisjoint(apart):
            return _encoded(snapshot, wanted, apart)
        if wanted not in self._frames:
            self._frames[wanted] = _encoded(snapshot, wanted, ())
        return self._frames[wanted]

    async def look(self) -> None:
        async with self._looking:
            if not self.viewers:
                self.snapshot = None
                await self.counts()
            elif self.snapshot and (new := await self._after(self.snapshot)) != self.snapshot:
                self.snapshot = self._taken(new)
                self._allowance.spend(self.viewers)
                self._node.bus.deliver(TOPIC, Changed())

    async def _after(self, old: Snapshot) -> Snapshot:
        now = time.monotonic()
        if not self._allowance.allows(self.viewers, now, urgent=True):
            return old
        games = await self._open()
        new = old if games == old.open else old._replace(open=games)
        may_send = new is not old or self._allowance.allows(self.viewers, now, urgent=False)
        if may_send and now - self._boards_at >= _BOARDS_EVERY:
            self._boards_at = now
            if (best := await lists.best_games()) != old.best:
                new = new._replace(best=best)
            if (counted := await self.counts()) != old.counts:
                new = new._replace(counts=counted)
        return new

    async def _open(self) -> tuple[OpenGame, ...]:
        return await lists.open_games(self._node.now(), 2 * lists.LISTED)

    def _taken(self, snapshot: Snapshot) -> Snapshot:
        self._hosts = frozenset(game.host.user.id for game in snapshot.open[: lists.LISTED])
        self._frames = {}
        return snapshot

    async def _note_nameless(self) -> bool:
        """Again after this node was taken for dead, which erased its count."""
        if (latest := (self.nameless, self._node.generation)) == self._noted:
            return False
        await self._node.write(counts.note_nameless, latest[0])
        self._noted = latest
        return True


async def push_lobby(node: Node) -> None:
    await node.local(LobbyFeed).look()


async def count_people(node: Node) -> None:
    await node.local(LobbyFeed).recount()


def _encoded(snapshot: Snapshot, wanted: tuple[bool, ...], apart: Collection[str]) -> bytes:
    games = [game for game in snapshot.open if game.host.user.id not in apart]
    news = LobbyNews(
        counts=snapshot.counts if wanted[0] else None,
        open=tuple(games[: lists.LISTED]) if wanted[1] else None,
        best=snapshot.best if wanted[2] else None,
    )
    return msgspec.json.encode(news)
