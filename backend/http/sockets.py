"""The life of a websocket: the hello, then the client's messages in and the bus's out."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec

from backend.cluster.bus import BusMessage, MessageQueue, Stale, person_topic, socket_topic
from backend.cluster.node import Node
from backend.cluster.rate_limits import Cap, Limit
from backend.codes import new_id
from backend.errors import RefusedError, require
from backend.http.connection import Connection, GoneError
from backend.http.decoding import decode
from backend.http.open_sockets import OpenSockets, Place, RunningGames
from backend.http.request import Authenticate
from backend.http.websocket import SOCKET_CUTOFF_BYTES
from backend.wire.accounts import Me
from backend.wire.chat import Say
from backend.wire.errors import ErrorCode
from backend.wire.sockets import CLOSE_DISPLACED, CLOSE_REFUSED, Error, Hello, Ping, Pong

# A client that takes nothing for this long has left, whatever its connection says.
STALLED_AFTER = 30
_CLOSE_TRY_LATER = 1013
_PING = msgspec.json.encode(Ping())
_log = logging.getLogger(__name__)

T = TypeVar("T")


class Socket(NamedTuple):
    """What a handler starts with. `parameter` is the last part of the path."""

    connection: Connection
    address: str
    parameter: str
    node: Node
    authenticate: Authenticate
    running_games: RunningGames


class _DisplacedError(Exception):
    """A newer socket has taken its place."""


class SocketHandler(ABC):
    """One task receives and another sends, so a full socket stalls only itself."""

    accepts: ClassVar[Any]
    # If `enter` begins with a write, that checks the token, and no read of it need come first.
    enters_by_writing: ClassVar[bool] = False
    _queue: MessageQueue

    def __init__(self, socket: Socket, room: str | None = None) -> None:
        self._connection, self.address, self.node = socket.connection, socket.address, socket.node
        self._authenticate, self._running_games = socket.authenticate, socket.running_games
        self._place = Place(room, asyncio.get_running_loop().create_future(), time.monotonic())
        self.id = new_id()
        self.me: Me | None = None
        self._generation = self.node.generation
        # What `_interrupt` has been given, and the way to stop the step that is running.
        self._interruption: BaseException | None = None
        self._step: asyncio.Timeout | None = None
        self._sender: asyncio.Task[None] | None = None

    @abstractmethod
    def topic(self) -> str:
        """What to listen to, once `me` is known."""

    def own_topics(self, person: str) -> list[str]:
        """What else to listen to, if there is a token."""
        return [person_topic(person), socket_topic(self.id)]

    @abstractmethod
    async def enter(self, hello: Hello) -> None:
        """Answer the hello."""

    @abstractmethod
    async def refresh(self) -> None:
        """Send everything afresh from the database, or refuse."""

    @abstractmethod
    async def relay(self, message: BusMessage) -> None: ...

    def relay_at_once(self, message: BusMessage) -> bool:
        """In place of `relay`, for what needs no waiting. It may `send_now` one message."""
        return False

    @abstractmethod
    async def handle(self, message: object) -> None: ...

    @abstractmethod
    async def leave(self) -> None:
        """Undo `enter` and `handle`, however far they got."""

    async def run(self) -> None:
        self._connection.accept()
        self._place.lost.add_done_callback(lambda _: self._interrupt(_DisplacedError()))
        with suppress(GoneError):
            try:
                await self._serve()
            except RefusedError as refusal:
                await self._close(refusal.code)
            except _DisplacedError:
                self._connection.close(CLOSE_DISPLACED, "displaced")
            except GoneError:
                raise
            except Exception:
                _log.exception("A socket failed")
                await self._close(ErrorCode.UNAVAILABLE)
            finally:
                # Or they would refer to this, which would then wait for the collector.
                self._place.lost.cancel()
                self._interruption = None

    async def spend(self, limit: Limit) -> None:
        """Count a message against its sender, for whom the socket stands if it has no token."""
        await self.node.limits.spend_as(limit, self.me.id if self.me else self.id, self.address)

    def send_now(self, message: msgspec.Struct) -> None:
        self._connection.send(msgspec.json.encode(message))

    async def send(self, message: msgspec.Struct) -> None:
        await self.send_encoded(msgspec.json.encode(message))

    async def send_encoded(self, message: bytes) -> None:
        if not self._connection.is_writable:
            try:
                async with asyncio.timeout(STALLED_AFTER):
                    await self._connection.until_writable()
            except TimeoutError:
                raise GoneError from None
        self._connection.send(message)

    async def _serve(self) -> None:
        sockets = self.node.local(OpenSockets)
        sockets.add_visitor(self._place, self.address)
        try:
            hello = await self._hello()
            await self._admit(sockets)
            await self._converse(hello)
        finally:
            sockets.remove(self._place)

    async def _admit(self, sockets: OpenSockets) -> None:
        """Not until the hello says who it is, or a crowd could keep a player from their game."""
        limits, room = self.node.limits, self._place.room
        if not self.me:
            await limits.spend_as(Limit.SOCKETS, None, self.address)
            return
        try:
            await self.spend(Limit.SOCKETS)
        except RefusedError:
            if not (room and await self._running_games(self.me.id, [room])):
                raise
            await limits.spend(Limit.RETURNS, self.me.id, room)
        self._connection.longest_message = SOCKET_CUTOFF_BYTES
        await sockets.give_to(self._place, self.me.id, self.address, self._running_games)

    async def _converse(self, hello: Hello) -> None:
        topics = [self.topic()]
        if self.me:
            topics += self.own_topics(self.me.id)
        # Subscribed before the first read, so that nothing falls between the two.
        with self.node.bus.subscribe(topics) as queue:
            try:
                await self.node.bus.confirm(queue)
                # Again, since the token may have ended before the subscription began.
                if not (hello.token and self.enters_by_writing):
                    await self._identify(hello)
                self._guard_writes(hello)
                await self._interruptibly(self._enter_and_talk(queue, hello))
            finally:
                self.node.guard_writes(None)
                queue.relay_at_once = self._connection.answer_at_once = None
                if self._sender:
                    self._sender.cancel()
                    await asyncio.wait([self._sender])
                await self._leave()

    async def _enter_and_talk(self, queue: MessageQueue, hello: Hello) -> None:
        with self._connection.together():
            await self.enter(hello)
        self._queue, queue.relay_at_once = queue, self._relay_if_writable
        self._connection.answer_at_once = self._answer_ping
        self._sender = asyncio.create_task(self._send_loop(queue, hello))
        await self._receive_loop(queue)

    async def _interruptibly(
        self, step: Coroutine[None, None, T], seconds: float | None = None
    ) -> T:
        """Raises what `_interrupt` is given meanwhile, or `GoneError` after so many seconds."""
        self._step = timeout = asyncio.timeout(0 if self._interruption else seconds)
        try:
            async with timeout:
                return await step
        except TimeoutError:
            if timeout.expired():
                raise self._interruption or GoneError from None
            raise
        finally:
            self._step = None

    def _interrupt(self, error: BaseException) -> None:
        self._interruption = self._interruption or error
        if self._step and not self._step.expired():
            self._step.reschedule(0)

    async def _leave(self) -> None:
        try:
            await self.leave()
        except RefusedError:
            raise
        except Exception:
            self.node.orphaned_sockets.add(self.id)
            raise

    async def _hello(self) -> Hello:
        try:
            seconds = self.node.limits.caps[Cap.HELLO_SECONDS]
            first = await self._interruptibly(self._connection.receive(), seconds)
        except _DisplacedError:
            raise GoneError from None
        hello = decode(first, self.accepts)
        if not isinstance(hello, Hello):
            raise RefusedError(ErrorCode.MALFORMED)
        await self._identify(hello)
        return hello

    async def _identify(self, hello: Hello) -> None:
        require(self._generation == self.node.generation, ErrorCode.UNAVAILABLE)
        self.me = await self._authenticate(self.node, hello.token) if hello.token else None

    def _guard_writes(self, hello: Hello) -> None:
        """News of a ban or a deletion may be on its way, or lost. Only leaving is never refused."""
        if hello.token:
            self.node.guard_writes(partial(self._identify, hello))

    def _message_wait(self) -> float:
        sender = self.me.id if self.me else self.id
        return self.node.limits.message_wait(sender, has_token=self.me is not None)

    async def _receive_loop(self, queue: MessageQueue) -> None:
        while True:
            raw, message = await self._connection.receive(), None
            wait = self._message_wait()
            try:
                message = decode(raw, self.accepts)
                if wait:
                    raise RefusedError(ErrorCode.RATE_LIMITED)
                if isinstance(message, Hello):
                    raise RefusedError(ErrorCode.MALFORMED)
                if isinstance(message, Ping):
                    await queue.answer(message)
                else:
                    self._place.used_at = time.monotonic()
                    await self.handle(message)
            except RefusedError as refusal:
                about = message and message.__struct_config__.tag
                chat_id = message.id if isinstance(message, Say) else None
                await queue.answer(Error(refusal.code, about, chat_id))
            # Past the limit it is not read for a while, since refusals cost time too.
            if wait:
                await asyncio.sleep(wait)

    def _answer_ping(self, raw: bytes) -> bool:
        """A pong follows all earlier news. Usually there is none, so it need not queue."""
        if raw != _PING or not (self._queue.is_idle and self._connection.is_writable):
            return False
        if self._message_wait():
            return False
        self.send_now(Pong(self.node.now()))
        return True

    def _relay_if_writable(self, message: BusMessage) -> bool:
        return self._connection.is_writable and self.relay_at_once(message)

    async def _send_loop(self, queue: MessageQueue, hello: Hello) -> None:
        try:
            while True:
                match await queue.take():
                    case Stale():
                        await self._identify(hello)
                        await self.refresh()
                    case Ping():
                        await self.send(Pong(self.node.now()))
                    case Error() as error:
                        await self.send(error)
                    case message:
                        await self.relay(message)
        except Exception as error:
            self._interrupt(error)

    async def _close(self, code: ErrorCode) -> None:
        self._interruption = _DisplacedError() if self._place.lost.done() else None
        with suppress(_DisplacedError):
            await self._interruptibly(self.send(Error(code)))
        passing = code in (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)
        self._connection.close(_CLOSE_TRY_LATER if passing else CLOSE_REFUSED, code.value)
