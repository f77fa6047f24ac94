"""The life of a websocket: the hello, then the client's messages in and the bus's out."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import msgspec
from litestar import WebSocket
from litestar.datastructures import State
from litestar.exceptions import WebSocketDisconnect

from backend.cluster.bus import BusMessage, MessageQueue, Stale, person_topic, socket_topic
from backend.cluster.node import Node
from backend.cluster.rate_limits import Cap, Limit
from backend.codes import new_id
from backend.errors import RefusedError, require
from backend.http.addresses import address_of
from backend.http.decoding import decode
from backend.http.open_sockets import OpenSockets, Place, RunningGames
from backend.http.protocols import HAS_TOKEN, SEND_NOW
from backend.http.request import Authenticate
from backend.wire.accounts import Me
from backend.wire.chat import Say
from backend.wire.errors import ErrorCode
from backend.wire.sockets import CLOSE_DISPLACED, CLOSE_REFUSED, Error, Hello, Ping, Pong

# A client that takes nothing for this long has left, whatever its connection says.
STALLED_AFTER = 30
_CLOSE_TRY_LATER = 1013
_log = logging.getLogger(__name__)

Socket = WebSocket[None, None, State]


class _GoneError(Exception):
    """The client has left."""


class _DisplacedError(Exception):
    """A newer socket has taken its place."""


class SocketHandler(ABC):
    """One task receives and another sends, so a full socket stalls only itself."""

    accepts: ClassVar[Any]
    _send_now: Callable[[bytes], bool]

    def __init__(self, socket: Socket, room: str | None = None) -> None:
        self._socket = socket
        self.address = address_of(socket.client)
        self._place = Place(room, asyncio.get_running_loop().create_future(), time.monotonic())
        self.id = new_id()
        self.node: Node = socket.app.state.node
        self.me: Me | None = None
        self._generation = self.node.generation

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

    @abstractmethod
    async def handle(self, message: object) -> None: ...

    @abstractmethod
    async def leave(self) -> None:
        """Undo `enter` and `handle`, however far they got."""

    async def run(self) -> None:
        await self._socket.accept()
        # Taken out, or the connection would refer to itself and wait for the collector.
        self._send_now = self._socket.scope["state"].pop(SEND_NOW, lambda _: False)
        with suppress(_GoneError):
            try:
                await self._serve()
            except RefusedError as refusal:
                await self._close(refusal.code)
            except _DisplacedError:
                await self._close_with(CLOSE_DISPLACED, "displaced")
            except _GoneError:
                raise
            except Exception:
                _log.exception("A socket failed")
                await self._close(ErrorCode.UNAVAILABLE)

    async def spend(self, limit: Limit) -> None:
        """Count a message against its sender, for whom the socket stands if it has no token."""
        await self.node.limits.spend_as(limit, self.me.id if self.me else self.id, self.address)

    async def send(self, message: msgspec.Struct) -> None:
        if not self._send_now(encoded := msgspec.json.encode(message)):
            await self.send_encoded(encoded)

    async def send_encoded(self, message: bytes) -> None:
        if self._send_now(message):
            return
        try:
            async with asyncio.timeout(STALLED_AFTER):
                await self._socket.send_text(message)
        except (WebSocketDisconnect, OSError, RuntimeError, TimeoutError):
            raise _GoneError from None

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
        running_games: RunningGames = self._socket.app.state.running_games
        try:
            await self.spend(Limit.SOCKETS)
        except RefusedError:
            if not (room and await running_games(self.me.id, [room])):
                raise
            await limits.spend(Limit.RETURNS, self.me.id, room)
        self._socket.scope["state"][HAS_TOKEN] = True
        await sockets.give_to(self._place, self.me.id, self.address, running_games)

    async def _converse(self, hello: Hello) -> None:
        topics = [self.topic()]
        if self.me:
            topics += self.own_topics(self.me.id)
        # Subscribed before the first read, so that nothing falls between the two.
        with self.node.bus.subscribe(topics) as queue:
            try:
                await self.node.bus.confirm(queue)
                # Again, since the token may have ended before the subscription began.
                await self._identify(hello)
                await self._until_one_ends(self._enter(hello))
                await self._until_one_ends(
                    self._receive_loop(queue, hello), self._send_loop(queue, hello)
                )
            finally:
                await self._leave()

    async def _until_one_ends(self, *steps: Coroutine[None, None, None]) -> None:
        tasks = list(map(asyncio.create_task, steps))
        try:
            ended, _ = await asyncio.wait(
                [*tasks, self._place.lost], return_when=asyncio.FIRST_COMPLETED
            )
            if self._place.lost.done():
                raise _DisplacedError
            await ended.pop()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _leave(self) -> None:
        try:
            await self.leave()
        except RefusedError:
            raise
        except Exception:
            self.node.orphaned_sockets.add(self.id)
            raise

    async def _hello(self) -> Hello:
        first = asyncio.create_task(self._receive())
        either: list[asyncio.Future[Any]] = [first, self._place.lost]
        try:
            await asyncio.wait(
                either,
                timeout=self.node.limits.caps[Cap.HELLO_SECONDS],
                return_when=asyncio.FIRST_COMPLETED,
            )
            if not first.done():
                raise _GoneError
        finally:
            first.cancel()
        hello = decode(first.result(), self.accepts)
        if not isinstance(hello, Hello):
            raise RefusedError(ErrorCode.MALFORMED)
        await self._identify(hello)
        return hello

    async def _identify(self, hello: Hello) -> None:
        require(self._generation == self.node.generation, ErrorCode.UNAVAILABLE)
        authenticate: Authenticate = self._socket.app.state.authenticate
        self.me = await authenticate(self.node, hello.token) if hello.token else None

    def _guard_writes(self, hello: Hello) -> None:
        """News of a ban or a deletion may be on its way, or lost. Only leaving is never refused."""
        if hello.token:
            authenticate: Authenticate = self._socket.app.state.authenticate
            self.node.guard_writes(partial(authenticate, self.node, hello.token))

    async def _enter(self, hello: Hello) -> None:
        self._guard_writes(hello)
        await self.enter(hello)

    async def _receive_loop(self, queue: MessageQueue, hello: Hello) -> None:
        self._guard_writes(hello)
        limits, sender = self.node.limits, self.me.id if self.me else self.id
        while True:
            raw, message = await self._receive(), None
            wait = limits.message_wait(sender, has_token=bool(hello.token))
            try:
                message = decode(raw, self.accepts)
                if wait:
                    raise RefusedError(ErrorCode.RATE_LIMITED)
                require(not isinstance(message, Hello), ErrorCode.MALFORMED)
                if isinstance(message, Ping):
                    await self._answer_ping(queue, message)
                else:
                    self._place.used_at = time.monotonic()
                    await self.handle(message)
            except RefusedError as refusal:
                about = message and message.__struct_config__.tag
                chat_id = message.id if isinstance(message, Say) else None
                await queue.answer(Error(refusal.code, about, chat_id))
            # Reading messages that have already arrived never yields, so a flood would hog.
            # Past the limit it is not read for a while, since refusals cost time too.
            await asyncio.sleep(wait)

    async def _answer_ping(self, queue: MessageQueue, ping: Ping) -> None:
        """A pong follows all earlier news. Usually there is none, so it need not queue."""
        if not (queue.is_idle and self._send_now(msgspec.json.encode(Pong(self.node.now())))):
            await queue.answer(ping)

    async def _send_loop(self, queue: MessageQueue, hello: Hello) -> None:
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

    async def _receive(self) -> bytes:
        event = await self._socket.receive()
        if event["type"] != "websocket.receive":
            raise _GoneError
        return event.get("bytes") or (event.get("text") or "").encode()

    async def _close(self, code: ErrorCode) -> None:
        with suppress(_DisplacedError):
            await self._until_one_ends(self.send(Error(code)))
        passing = code in (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)
        await self._close_with(_CLOSE_TRY_LATER if passing else CLOSE_REFUSED, code.value)

    async def _close_with(self, code: int, reason: str) -> None:
        with suppress(WebSocketDisconnect, OSError, RuntimeError, TimeoutError):
            async with asyncio.timeout(STALLED_AFTER):
                await self._socket.close(code, reason)
