"""What every request passes first: the Origin check, CORS, and the security headers.

Litestar's own CORS leaves websockets out, answers in plain text, and overwrites `Vary`.
"""

import msgspec
from litestar.datastructures import MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from backend.errors import RefusedError
from backend.http.headers import EVERYWHERE, SITE
from backend.wire.errors import ErrorCode, Problem

_API = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, origins: frozenset[str]) -> None:
        self._app = app
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # Only browsers send an Origin, and only they can be made to call on another site's behalf.
        own = not origin or origin.partition("://")[2] == host
        welcome = own or origin in self._origins
        has_nul = "\0" in scope["path"] or b"%00" in scope["query_string"]
        if scope["type"] == ScopeType.WEBSOCKET:
            if welcome and not has_nul:
                await self._app(scope, receive, send)
            else:
                await send({"type": "websocket.close", "code": 1008, "reason": None})
            return
        is_api = scope["path"].lstrip("/").startswith("api/")
        added = EVERYWHERE | (_API if is_api else SITE)
        answer = self._app
        if is_api and origin and welcome:
            added["Access-Control-Allow-Origin"] = origin
            added["Access-Control-Expose-Headers"] = "Retry-After"
        if is_api and not welcome:
            answer = _refusal(ErrorCode.ORIGIN_NOT_ALLOWED)
        elif has_nul:
            answer = _refusal(ErrorCode.MALFORMED)
        elif is_api and origin and scope["method"] == "OPTIONS":
            answer = ASGIResponse(status_code=204, headers=_PREFLIGHT)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders.from_message(message).update(added)
            await send(message)

        await answer(scope, receive, send_with_headers)


def _refusal(code: ErrorCode) -> ASGIApp:
    return ASGIResponse(
        body=msgspec.json.encode(Problem(code)), status_code=RefusedError(code).status
    )
