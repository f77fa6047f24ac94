"""Calls the application directly, as a web server would, and notes what each call costs."""

import asyncio
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, MutableMapping
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import msgspec

from backend.cluster.feature import Jobs
from backend.cluster.node import Node
from backend.codes import new_id
from backend.errors import CommandError
from backend.http.connection import CONNECTION, GoneError

PASSWORD = "nine herons at dusk"
_PATIENCE = 120
_addresses = count()

_Message = MutableMapping[str, Any]


def _new_address() -> str:
    """Only a label for the rate limits, from the range that is kept for documentation."""
    return f"2001:db8:{next(_addresses) % 0x10000:x}::1"


@dataclass
class User:
    id: str = ""
    name: str = ""
    token: str = ""
    recovery_code: str = ""
    address: str = field(default_factory=_new_address)


class Session:
    """One pass through the scenes. `costs` is what `meter` counted under each name."""

    def __init__(
        self,
        node: Node,
        app: Any,
        jobs: Jobs,
        skip: Callable[[float], None],
        meter: Callable[[], float],
    ) -> None:
        self.node, self.jobs, self.skip = node, jobs, skip
        self._app, self._meter = app, meter
        self.costs: defaultdict[str, float] = defaultdict(float)
        self.sockets: list[Socket] = []

    async def guest(self) -> User:
        return _signed_in(await self.call(User(), "POST /api/guests", {"name": new_id()}))

    async def account(self, guest: User | None = None) -> User:
        body, note = {"name": new_id(), "password": PASSWORD}, "as a guest" if guest else ""
        return _signed_in(await self.call(guest or User(), "POST /api/accounts", body, note))

    async def call(self, user: User, request: str, body: object = None, note: str = "") -> Any:
        """`request` is like `GET /api/me`. A `note` keeps it apart from others to its route."""
        method, target = request.split()
        scope = _scope("http", target, user)
        scope["method"] = method
        content = b"" if body is None else msgspec.json.encode(body)
        scope["headers"].append((b"content-length", str(len(content)).encode()))
        if user.token:
            scope["headers"].append((b"authorization", f"Bearer {user.token}".encode()))
        incoming, sent = asyncio.Queue[_Message](), asyncio.Queue[_Message]()
        incoming.put_nowait({"type": "http.request", "body": content})
        async with self.measuring(lambda: f"{method} {scope['path_template']}", note):
            await asyncio.create_task(self._app(scope, incoming.get, sent.put))
        head, *parts = (sent.get_nowait() for _ in range(sent.qsize()))
        answer = b"".join(part["body"] for part in parts)
        if head["status"] >= 300:
            raise CommandError(f"the server refused {request}: {answer[:200]!r}")
        is_json = dict(head["headers"]).get(b"content-type") == b"application/json"
        return msgspec.json.decode(answer) if is_json and answer else answer

    async def open(self, user: User, path: str, note: str = "", **hello: object) -> "Socket":
        socket = Socket(self, self._app, _scope("websocket", path, user))
        self.sockets.append(socket)
        await socket.send("hello", note, token=user.token or None, **hello)
        return socket

    async def close_sockets(self) -> None:
        while self.sockets:
            await self.sockets[-1].close()

    async def run_job(self, name: str, note: str = "") -> None:
        for job in self.jobs:
            if job_name(job) == name:
                async with self.measuring(lambda: name, note):
                    await job(self.node)

    @asynccontextmanager
    async def measuring(self, name: Callable[[], str], note: str) -> AsyncIterator[None]:
        """The cost includes telling the open sockets, each of which is then pinged."""
        # Again, since a move that was slow on a busy machine would count as an outage.
        self.node.healthy_at = math.inf
        async with asyncio.timeout(_PATIENCE):
            began = self._meter()
            yield
            for socket in self.sockets:
                await socket.catch_up()
            self.costs[name() + (f", {note}" if note else "")] += self._meter() - began


class _Connection:
    """A `Connection` that has queues in place of a network. None stands for its end."""

    longest_message = 0
    answer_at_once: Callable[[bytes], bool] | None = None
    is_writable = True

    def __init__(self) -> None:
        self.incoming, self.sent = asyncio.Queue[bytes | None](), asyncio.Queue[bytes | None]()

    def accept(self) -> None:
        pass

    async def receive(self) -> bytes:
        if (message := await self.incoming.get()) is None:
            raise GoneError
        return message

    async def until_writable(self) -> None:
        pass

    def send(self, text: bytes) -> None:
        self.sent.put_nowait(text)

    def together(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self, code: int, reason: str) -> None:
        self.sent.put_nowait(None)


class Socket:
    def __init__(self, session: Session, app: Any, scope: dict[str, Any]) -> None:
        self._session, self._scope = session, scope
        self._connection = scope["state"][CONNECTION] = _Connection()
        unused = asyncio.Queue[_Message]()
        self._served = asyncio.create_task(app(scope, unused.get, unused.put))
        self._served.add_done_callback(lambda _: self._connection.sent.put_nowait(None))
        self._pongs_due = 0

    async def send(self, kind: str, note: str = "", /, **fields: object) -> None:
        async with self._measuring(kind, note):
            self._put(kind, **fields)
            await self.catch_up()

    async def close(self) -> None:
        self._session.sockets.remove(self)
        async with self._measuring("close", ""):
            self._connection.incoming.put_nowait(None)
            await self._served

    async def catch_up(self) -> None:
        self._put("ping")
        while self._pongs_due:
            text = await self._connection.sent.get()
            if text is None or text.startswith(b'{"type":"error"'):
                raise CommandError(
                    f"the server refused a message to {self._scope['path']}: {text!r}"
                )
            self._pongs_due -= text.startswith(b'{"type":"pong"')

    def _put(self, kind: str, **fields: object) -> None:
        self._pongs_due += kind == "ping" or "since" in fields
        self._connection.incoming.put_nowait(msgspec.json.encode({"type": kind, **fields}))

    def _measuring(self, kind: str, note: str) -> Any:
        return self._session.measuring(lambda: f"{self._scope['path_template']} {kind}", note)


def job_name(job: Callable[..., object]) -> str:
    return f"job {job.__module__.rpartition('.')[2]}.{job.__name__}"


def _signed_in(answer: dict[str, Any]) -> User:
    user = answer["user"]
    return User(user["id"], user["name"], answer["token"], answer.get("recovery_code") or "")


def _scope(kind: str, target: str, user: User) -> dict[str, Any]:
    path, _, query = target.partition("?")
    return {
        "type": kind,
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "scheme": "http" if kind == "http" else "ws",
        "path": path,
        "raw_path": path.encode(),
        "root_path": "",
        "query_string": query.encode(),
        "headers": [(b"host", b"localhost")],
        "state": {},
        "client": (user.address, 1),
        "server": ("localhost", 80),
    }
