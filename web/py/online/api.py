"""Requests to the server."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

import js
import msgspec
from pyodide.ffi import JsException, to_js

from backend.wire.errors import ErrorCode, Problem
from web.py.online.words import PASSING, error_text
from web.py.shell import updates
from web.py.shell.screen import RefusalError

T = TypeVar("T")
_PATIENCE_MS = 20_000


class _AnyProblem(msgspec.Struct):
    error: str


class ApiError(RefusalError):
    """`code` is None if the server did not answer, or not in a way that this release can read."""

    def __init__(self, code: ErrorCode | None, text: str = "") -> None:
        super().__init__(text or error_text(code))
        self.code = code

    @property
    def may_pass(self) -> bool:
        """Whether the same request may work later."""
        return self.code is None or self.code in PASSING


class Api:
    def __init__(self, base: str, on_signed_out: Callable[[], None]) -> None:
        """`base` ends with a slash."""
        self._base, self._on_signed_out = base, on_signed_out
        self.token: str | None = None

    def socket_address(self, path: str) -> str:
        return f"{self._base.replace('http', 'ws', 1)}ws/{path}"

    async def get(self, path: str, answer: type[T]) -> T:
        return _decode(await self.send("GET", path), answer)

    async def post(self, path: str, body: object, answer: type[T]) -> T:
        return _decode(await self.send("POST", path, body), answer)

    async def send(self, method: str, path: str, body: object = None, *, longer_by: int = 0) -> str:
        """`longer_by` is how many more seconds than usual the answer may take."""
        token = self.token
        options: dict[str, Any] = {
            "method": method,
            "headers": {"Authorization": f"Bearer {token}"} if token else {},
            "signal": js.AbortSignal.timeout(_PATIENCE_MS + 1000 * longer_by),
        }
        if body is not None:
            options["headers"]["Content-Type"] = "application/json"
            options["body"] = msgspec.json.encode(body).decode()
        try:
            response = await js.fetch(f"{self._base}api/{path}", to_js(options))
            text: str = await response.text()
        except JsException:
            raise ApiError(None) from None
        if response.ok:
            return text
        try:
            msgspec.json.decode(text, type=_AnyProblem)
        except msgspec.DecodeError:
            # A proxy's error page.
            raise ApiError(None) from None
        code = _decode(text, Problem).error
        if code is ErrorCode.SIGN_IN_NEEDED and token and token == self.token:
            self._on_signed_out()
        raise ApiError(code)


def room_path(room: str) -> str:
    return f"rooms/{quote(room or '-', safe='')}"


def _decode(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError:
        updates.suspect()
        raise ApiError(None, updates.outdated_text()) from None
    except msgspec.DecodeError:
        # A network's own log-in page.
        raise ApiError(None) from None
