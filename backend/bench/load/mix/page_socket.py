"""A websocket that pings, gives up and connects again when the page's would."""

import asyncio
import random
import time
from collections.abc import Callable

import msgspec

from backend.bench.load.clients import Link
from backend.bench.load.mix.scene import Origin, Scene
from backend.errors import CommandError
from backend.wire.sockets import Error, Ping

# The seconds of quiet before a ping: in a live game, with something to wait for, and with nothing.
URGENT, USUAL, IDLE = 3, 15, 60
_ERROR = b'{"type":"error"'
# A room's socket has caught up only after these.
_REPLAYED = (b'{"type":"move"', b'{"type":"update"', b'{"type":"chat"')
_PONG = b'{"type":"pong"'


def answer_seconds(quiet: float, failures: int) -> float:
    return (3 if quiet == URGENT else 8) + 2 * failures


def longest_wait(quiet: float, failures: int) -> float:
    return min(0.5 * 2.0**failures, 2 if quiet == URGENT else 8)


class PageSocket:
    """`greet` gives the first messages of each connection. `hear` gets all but errors and pongs.

    `on_back` is called once each connection has been answered, at the time `since`.
    """

    def __init__(
        self,
        scene: Scene,
        origin: Origin,
        path: str,
        quiet: float,
        greet: Callable[[], list[msgspec.Struct]],
        hear: Callable[[bytes], None] = lambda _: None,
        on_back: Callable[[], None] = lambda: None,
    ) -> None:
        self._scene, self._origin, self._path, self._quiet = scene, origin, path, quiet
        self._greet, self._hear, self._on_back = greet, hear, on_back
        self.since: float | None = None
        self.answered = asyncio.Event()
        self._link: Link | None = None
        self._opening: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._failures = 0
        self._heard_at = 0.0
        self._is_asking = False
        scene.sockets.add(self)
        self._connect()

    def send(self, message: msgspec.Struct) -> bool:
        if self._link and self.since:
            self._link.send(message)
        return self.since is not None

    def ping_after(self, quiet: float) -> None:
        was, self._quiet = self._quiet, quiet
        if quiet < was and self.since and not self._is_asking:
            self._check()

    def close(self) -> None:
        self.answered.set()
        self._discard()
        self._scene.sockets.discard(self)
        self._scene.waiting.discard(self)

    def drop(self) -> None:
        """As when the network fails for a moment."""
        if self in self._scene.sockets:
            self._discard()
            self._scene.waiting.add(self)
            wait = random.uniform(0.5, 1) * longest_wait(self._quiet, self._failures)
            self._failures = min(self._failures + 1, 10)
            self._after(wait, self._connect)

    def _connect(self) -> None:
        self._scene.waiting.add(self)
        if self._scene.servers:
            self._link, port = Link(self._receive), self._scene.port_for(self._origin)
            self._opening = asyncio.create_task(self._open(self._link, port))
            self._await_answer()
        else:
            self.drop()

    async def _open(self, link: Link, port: int) -> None:
        try:
            await link.open(port, self._path, self._origin.address)
            for message in self._greet():
                link.send(message)
        except (OSError, RuntimeError, CommandError):
            self._fail("socket refused")

    def _receive(self, raw: bytes | None) -> None:
        if raw is None:
            self._fail("socket closed")
        elif raw.startswith(_ERROR):
            error = msgspec.json.decode(raw, type=Error)
            self._scene.errors[f"{error.error.value} ({error.about or 'hello'})"] += 1
        else:
            self._heard_at = time.monotonic()
            is_back = self.since is None and not raw.startswith(_REPLAYED)
            if is_back:
                self.since, self._failures = self._heard_at, 0
                self._scene.waiting.discard(self)
                self.answered.set()
            if self._is_asking and self.since:
                self._is_asking = False
                self._after(self._quiet, self._check)
            if not raw.startswith(_PONG):
                self._hear(raw)
            if is_back:
                self._on_back()

    def _check(self) -> None:
        """The timer is left to run while messages come, since they are many."""
        if (left := self._heard_at + self._quiet - time.monotonic()) > 0.01:
            self._after(left, self._check)
        else:
            self.send(Ping())
            self._scene.done["pings"] += 1
            self._await_answer()

    def _await_answer(self) -> None:
        self._is_asking = True
        # A wait that began in the storm belongs to it, whenever it ends.
        give_up = self.drop if self._scene.is_stormy else lambda: self._fail("no answer")
        self._after(answer_seconds(self._quiet, self._failures), give_up)

    def _fail(self, reason: str) -> None:
        self._scene.fail(reason)
        self.drop()

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _discard(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._opening:
            self._opening.cancel()
        if self._link:
            self._link.close()
        self._link = self._opening = self.since = None
