"""What all the people in the mix share: where the site is, and the tally of what they meet."""

import asyncio
import ipaddress
import itertools
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from backend.bench.load.servers import Server

# Set aside for benchmarks by RFC 2544. They are only ever named in `X-Forwarded-For`.
_ADDRESSES = ipaddress.ip_network("198.18.0.0/15")
# In seconds. Long enough for both players' networks to fail in turn.
_LATE_AFTER = 10


class Origin(NamedTuple):
    """One person's place among the nodes, and their network address."""

    number: int
    address: str


class Connection(Protocol):
    def close(self) -> None: ...

    def drop(self) -> None: ...


@dataclass
class Scene:
    """`pause` is the seconds between a game's moves. While the site is down it has no `servers`."""

    pause: float
    one_address: bool = False
    servers: list[Server] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    done: Counter[str] = field(default_factory=Counter)
    # While it is, a socket that closes or is slow to answer is no error.
    is_stormy: bool = False
    is_over: bool = False
    sockets: set[Connection] = field(default_factory=set)
    # Those that are wanted, but have yet to be answered.
    waiting: set[Connection] = field(default_factory=set)
    # By game and ply, when a move that is on its way was due.
    due: dict[tuple[str, int], float] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)
    # By room, the latest game that a player has heard of, and how many of its moves.
    heard: dict[str, tuple[str, int]] = field(default_factory=dict)
    # The rooms whose games go on, the newest last, and when a move last reached the next to play.
    playing: dict[str, float] = field(default_factory=dict)
    requests: set[asyncio.Task[None]] = field(default_factory=set)
    _numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    @property
    def busy_seconds(self) -> float:
        return sum(server.busy_seconds for server in self.servers)

    def port_for(self, origin: Origin) -> int:
        return self.servers[origin.number % len(self.servers)].port

    def fail(self, reason: str) -> None:
        """A connection has."""
        if not self.is_stormy:
            self.errors[reason] += 1

    def count_stalled(self) -> None:
        """A move that is lost would otherwise show only as a loss on time, minutes later."""
        since = time.monotonic() - self.pause - _LATE_AFTER
        self.errors.update("game stalled" for at in self.playing.values() if at < since)

    def start(self, requests: Callable[[], Awaitable[None]]) -> None:
        """Nothing is asked of a site that is down."""
        task = asyncio.create_task(self._ask(requests))
        self.requests.add(task)
        task.add_done_callback(self.requests.discard)

    async def _ask(self, requests: Callable[[], Awaitable[None]]) -> None:
        if self.servers:
            await requests()

    def later(self, pauses: float, action: Callable[[], None]) -> asyncio.TimerHandle:
        def act() -> None:
            if not self.is_over:
                action()

        return asyncio.get_running_loop().call_later(pauses * self.pause, act)

    def new_origin(self) -> Origin:
        number = next(self._numbers)
        place = 0 if self.one_address else number % _ADDRESSES.num_addresses
        return Origin(number, str(_ADDRESSES[place]))

    def close(self) -> None:
        self.is_over = True
        for socket in list(self.sockets):
            socket.close()
        for task in self.requests:
            task.cancel()
