"""The server's end of a WebSocket, against the frames of the `websockets` library."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from random import Random

import pytest
from uvicorn.server import ServerState
from websockets.frames import Close, Frame, Opcode
from websockets.protocol import Protocol, Side

from backend.http import listener, websocket
from backend.http.connection import CONNECTION, GoneError
from backend.http.frames import text_frame
from backend.settings import SetupError
from tests.loops import run

KEY, ACCEPT = b"AAECAwQFBgcICQoLDA0ODw==", b"Bz3qJYTGdOe8gUSpLosEdiLKDrk="
HEADERS = {b"sec-websocket-key": KEY, b"sec-websocket-version": b"13"}


async def echo(scope, _receive, _send):
    connection = scope["state"][CONNECTION]
    connection.accept()
    try:
        while True:
            message = await connection.receive()
            await connection.until_writable()
            connection.send(message)
    except GoneError:
        pass


class Client:
    def __init__(self, reader, writer):
        self.reader, self.write = reader, writer.write
        self._library, self._frames = Protocol(Side.CLIENT), []

    async def frame(self):
        while not self._frames:
            data = await self.reader.read(1 << 16)
            assert data, "the server has hung up"
            self._library.receive_data(data)
            self._frames += self._library.events_received()
        return self._frames.pop(0)

    async def close_code(self):
        frame = await self.frame()
        assert frame.opcode is Opcode.CLOSE
        return Close.parse(frame.data).code


@asynccontextmanager
async def connected(headers=HEADERS, method="GET", app=echo):
    """The client, and the head of the server's answer."""
    ours, theirs = socket.socketpair()
    transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=theirs)
    scope = {"method": method, "path": "/", "headers": list(headers.items()), "state": {}}
    state = ServerState()
    websocket.WebSocket(transport, state).open(app, scope)
    reader, writer = await asyncio.open_connection(sock=ours)
    async with asyncio.timeout(60):
        yield Client(reader, writer), await reader.readuntil(b"\r\n\r\n")
        writer.close()
        while state.tasks or state.connections:
            await asyncio.sleep(0)


def sent(opcode, data, **flags):
    return Frame(opcode, data, **flags).serialize(mask=True)


@pytest.mark.parametrize("length", [0, 1, 125, 126, 127, 65_535, 65_536])
def test_a_text_frame_is_as_the_library_writes_it(length):
    text = b"x" * length
    assert text_frame(text) == Frame(Opcode.TEXT, text).serialize(mask=False)


@pytest.mark.parametrize("seed", range(20))
def test_messages_arrive_whole_however_they_are_split(seed):
    rng, stream, messages, pings = Random(seed), b"", [], 0
    for _ in range(12):
        text = "".join(rng.choices(rng.choice(["ab", "aໝາກ"]), k=rng.choice([0, 5, 126, 900])))
        messages.append(data := text.encode())
        cuts = [0, *sorted(rng.choices(range(len(data) + 1), k=rng.choice([0, 0, 2]))), len(data)]
        for part in range(len(cuts) - 1):
            opcode = Opcode.CONT if part else rng.choice([Opcode.TEXT, Opcode.TEXT, Opcode.BINARY])
            if rng.random() < 0.2:
                stream, pings = stream + sent(Opcode.PING, b"there?"), pings + 1
            stream += sent(opcode, data[cuts[part] : cuts[part + 1]], fin=part == len(cuts) - 2)

    async def converse():
        async with connected() as (client, head):
            assert head.startswith(b"HTTP/1.1 101 ")
            assert b"\r\nSec-WebSocket-Accept: " + ACCEPT + b"\r\n" in head
            start = 0
            while start < len(stream):
                client.write(stream[start : (start := start + rng.choice([1, 2, 3, 50, 3000]))])
                await asyncio.sleep(0)
            return [await client.frame() for _ in range(len(messages) + pings)]

    frames = run(converse())
    assert [frame.data for frame in frames if frame.opcode is Opcode.TEXT] == messages
    assert [frame.data for frame in frames if frame.opcode is Opcode.PONG] == [b"there?"] * pings


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (sent(Opcode.CLOSE, Close(1000, "").serialize()), 1000),
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (b"\xc1" + sent(Opcode.TEXT, b"compressed")[1:], 1002),
        (b"\x83" + sent(Opcode.TEXT, b"no such kind")[1:], 1002),
        (sent(Opcode.CONT, b"of nothing"), 1002),
        (sent(Opcode.TEXT, b"begun", fin=False) + sent(Opcode.TEXT, b"another"), 1002),
        (sent(Opcode.TEXT, b"\xff"), 1007),
        (b"\x81\xff" + b"\xff" * 8, 1009),
    ],
    ids=["close", "unmasked", "reserved", "opcode", "stray", "unfinished", "not text", "endless"],
)
def test_a_close_is_answered_and_a_bad_frame_gets_its_code(data, code):
    async def converse():
        async with connected() as (client, _):
            client.write(data)
            return await client.close_code(), await client.reader.read()

    assert run(converse()) == (code, b"")


@pytest.mark.parametrize(
    ("headers", "method"),
    [
        (HEADERS, "POST"),
        (HEADERS | {b"sec-websocket-version": b"8"}, "GET"),
        (HEADERS | {b"sec-websocket-key": b"short\xff"}, "GET"),
        ({}, "GET"),
    ],
)
def test_a_bad_handshake_is_refused(headers, method):
    async def knock():
        async with connected(headers, method) as (_, head):
            return head

    assert run(knock()).startswith(b"HTTP/1.1 400 ")


def test_a_silent_client_is_pinged_and_dropped_only_once_it_stops_answering(monkeypatch):
    monkeypatch.setattr(websocket, "PING_AFTER", 0.5)

    async def converse():
        async with connected() as (client, _):
            assert (await client.frame()).opcode is Opcode.PING
            client.write(sent(Opcode.PONG, b""))
            assert (await client.frame()).opcode is Opcode.PING
            return await client.close_code()

    assert run(converse()) == 1011


def test_what_a_client_sent_before_hanging_up_is_still_received():
    messages, received = [b'{"type":"unseek"}'] * 2, []

    async def slow(scope, _receive, _send):
        connection = scope["state"][CONNECTION]
        connection.accept()
        with suppress(GoneError):
            while True:
                received.append(await connection.receive())
                for _ in range(20):
                    await asyncio.sleep(0)

    async def converse():
        async with connected(app=slow) as (client, _):
            client.write(b"".join(sent(Opcode.TEXT, message) for message in messages))

    run(converse())
    assert received == messages


def test_a_crowd_too_large_for_one_queue_is_let_in_many_at_a_turn(monkeypatch):
    for step in ("signal.signal", "gc.freeze", "gc.set_threshold"):
        monkeypatch.setattr(step, lambda *_: None)
    monkeypatch.setattr(listener, "_BACKLOG", 32)

    async def turns_taken(port, count):
        server = listener.web_server(echo, proxies=())
        serving = asyncio.create_task(server.serve([port]))
        while not server.started:
            await asyncio.sleep(0)
        # The server gets no turn meanwhile, so one who finds no room in a queue times out.
        crowd, turns = [socket.create_connection(port.getsockname(), 20) for _ in range(count)], 0
        while len(server.server_state.connections) < count:
            turns += 1
            await asyncio.sleep(0)
        with pytest.raises(SetupError, match="cannot listen"):
            listener.listen(*port.getsockname())
        for each in crowd:
            each.close()
        server.should_exit = True
        await serving
        return turns

    with listener.listen("127.0.0.1", 0) as port:
        assert listener.run_loop(turns_taken(port, 100)) < 25
