"""The least of a websocket client and an HTTP one, since they share the cores with the server."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from typing import Any, TypeVar

import msgspec

from backend.errors import CommandError

T = TypeVar("T")
R = TypeVar("R")

AT_ONCE = 50
PATIENCE = 60
_UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: Y2FybyBiZW5jaCBsb2FkIQ==\r\n{}\r\n"
)
_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_CONTENT_LENGTH = re.compile(rb"content-length: (\d+)")
_INCOMING = memoryview(bytearray(1 << 16))


class Link(asyncio.BufferedProtocol):
    """A websocket. It gives `hear` each message as it comes, and None once it has closed."""

    def __init__(self, hear: Callable[[bytes | None], None]) -> None:
        self._hear = hear
        self._transport: asyncio.Transport | None = None
        self._unread = b""
        self._opened = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str, address: str = "") -> None:
        """With an `address`, it comes as if through a proxy."""
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(_UPGRADE.format(path, _forwarded(address)).encode())
        await self._opened

    def send(self, message: msgspec.Struct) -> None:
        self._write(_TEXT, msgspec.json.encode(message))

    def close(self) -> None:
        self._hear = lambda _: None
        self._opened.cancel()
        self._hang_up()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._opened.done():
            self._opened.set_exception(CommandError("the server refused a socket"))
        self._hear(None)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _INCOMING

    def buffer_updated(self, nbytes: int) -> None:
        data = self._unread + _INCOMING[:nbytes]
        if not self._opened.done():
            if not (data.startswith(b"HTTP/1.1 101") and b"\r\n\r\n" in data):
                self._unread = data
                return
            data = data.partition(b"\r\n\r\n")[2]
            self._opened.set_result(None)
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            kind, payload, data = data[0], data[start:end], data[end:]
            if kind == _PING:
                self._write(_PONG, payload)
            elif kind == _CLOSE:
                self._hang_up()
            else:
                self._hear(payload)
        self._unread = data

    def _hang_up(self) -> None:
        if self._transport:
            self._transport.abort()

    def _write(self, kind: int, payload: bytes) -> None:
        """With a mask of zeros, which the server must apply all the same."""
        assert self._transport
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(bytes([kind]) + length + bytes(4) + payload)


class Caller:
    """Requests in a row share a connection, as a browser's do."""

    def __init__(self, port: int, token: str = "", address: str = "") -> None:
        self._port = port
        self._headers = f"Host: bench\r\n{_forwarded(address)}Authorization: Bearer {token}\r\n"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, route: str, body: object = None) -> Any:
        """`route` is like `POST /api/guests`."""
        content = b"" if body is None else msgspec.json.encode(body)
        head = f"{route} HTTP/1.1\r\n{self._headers}Content-Length: {len(content)}\r\n\r\n"
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(head.encode() + content)
        try:
            status = await reader.readuntil(b"\r\n\r\n")
            length = _CONTENT_LENGTH.search(status)
            answer = await reader.readexactly(int(length[1]) if length else 0)
        except asyncio.IncompleteReadError:
            raise ConnectionResetError from None
        if not status.startswith(b"HTTP/1.1 2"):
            raise CommandError(f"the server refused {route}: {answer.decode()}")
        return msgspec.json.decode(answer)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


async def call(port: int, route: str, token: str = "", body: object = None) -> Any:
    with closing(Caller(port, token)) as caller:
        return await caller.call(route, body)


def _forwarded(address: str) -> str:
    return address and f"X-Forwarded-For: {address}\r\n"


async def for_each(
    items: Iterable[T], step: Callable[[T], Awaitable[R]], at_once: int = AT_ONCE
) -> list[R]:
    """Several at a time, as a crowd would come."""
    turns = asyncio.Semaphore(at_once)

    async def in_turn(item: T) -> R:
        async with turns, asyncio.timeout(PATIENCE):
            return await step(item)

    return await asyncio.gather(*map(in_turn, items))
