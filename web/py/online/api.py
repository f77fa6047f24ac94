"""Requests to the server."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote

import msgspec

from backend.wire.errors import ErrorCode, Problem
from web.py.browser.interface import HttpRequest, NetworkError
from web.py.online.words import PASSING, error_text, wait_text
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.updates import outdated_text

T = TypeVar("T")
_TIMEOUT_SECONDS = 20


class _AnyProblem(msgspec.Struct):
    error: str


class ApiError(RefusalError):
    """`code` is None if the server did not answer, or not in a way that this release can read."""

    def __init__(self, code: ErrorCode | None, text: str = "") -> None:
        super().__init__(text or error_text(code))
        self.code = code

    @property
    def may_pass(self) -> bool:
        return self.code is None or self.code in PASSING


class Api:
    def __init__(self, app: App, on_signed_out: Callable[[], None]) -> None:
        self._app, self._on_signed_out = app, on_signed_out
        self._base = app.browser.launcher.server_address
        self.token: str | None = None

    def socket_address(self, path: str) -> str:
        return f"{self._base.replace('http', 'ws', 1)}ws/{path}"

    async def get(self, path: str, answer: type[T]) -> T:
        return self._decode(await self.send("GET", path), answer)

    async def post(self, path: str, body: object, answer: type[T]) -> T:
        return self._decode(await self.send("POST", path, body), answer)

    async def send(self, method: str, path: str, body: object = None, *, longer_by: int = 0) -> str:
        """`longer_by` is how many more seconds than usual the answer may take."""
        token = self.token
        headers, content = {"Authorization": f"Bearer {token}"} if token else {}, None
        if body is not None:
            headers["Content-Type"] = "application/json"
            content = msgspec.json.encode(body).decode()
        request = HttpRequest(
            f"{self._base}api/{path}", _TIMEOUT_SECONDS + longer_by, method, headers, content
        )
        try:
            response = await self._app.browser.network.fetch(request)
        except NetworkError:
            raise ApiError(None) from None
        text = response.body.decode(errors="replace")
        if response.ok:
            return text
        try:
            msgspec.json.decode(text, type=_AnyProblem)
        except msgspec.DecodeError:
            # A proxy's error page.
            raise ApiError(None) from None
        code = self._decode(text, Problem).error
        if code is ErrorCode.SIGN_IN_NEEDED and token and token == self.token:
            self._on_signed_out()
        if code is ErrorCode.RATE_LIMITED and response.retry_after.isdecimal():
            raise ApiError(code, wait_text(int(response.retry_after)))
        raise ApiError(code)

    def _decode(self, text: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except msgspec.ValidationError:
            self._app.updates.suspect()
            raise ApiError(None, outdated_text()) from None
        except msgspec.DecodeError:
            # A network's own log-in page.
            raise ApiError(None) from None


def room_path(room: str) -> str:
    return f"rooms/{quote(room or '-', safe='')}"
