"""The Litestar application: the API, and the site beside it."""

import asyncio
import logging
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar.datastructures import CacheControlHeader, State
from litestar.exceptions import HTTPException
from litestar.types import ControllerRouterHandler

from backend.accounts import routes as accounts
from backend.calls import Call
from backend.correspondence import routes as correspondence
from backend.games import routes as games
from backend.lobby import routes as lobby
from backend.moderation import routes as moderation
from backend.node import Node
from backend.nodes.tables import PulseRow
from backend.notices import routes as notices
from backend.openapi import schema_route
from backend.push import routes as push
from backend.puzzles import routes as puzzles
from backend.quests import routes as quests
from backend.refusals import RefusedError
from backend.rooms import routes as rooms
from backend.rooms.plain_moves import PlainMoves
from backend.static import site_routes
from backend.wire.errors import ErrorCode, Problem
from backend.wire.sockets import MESSAGE_BYTES

HEALTHY_WITHIN = 10
_CODES = {404: ErrorCode.NOT_FOUND, 405: ErrorCode.METHOD_NOT_ALLOWED, 413: ErrorCode.TOO_LARGE}
_log = logging.getLogger(__name__)


@get("/api/health")
async def health(request: Call) -> dict[str, str]:
    try:
        async with asyncio.timeout(HEALTHY_WITHIN):
            await request.node.ready()
            await PulseRow.count()
    except Exception:
        # The jobs have logged why.
        raise RefusedError(ErrorCode.UNAVAILABLE) from None
    return {"status": "ok" if request.node.bus.is_whole else "degraded"}


@get("/server.json", cache_control=CacheControlHeader(no_store=True))
async def whereabouts() -> dict[str, str]:
    """Tells the page that its server is here, whichever one the site was built for."""
    return {"api": "."}


def create_app(site: Path, node: Node) -> Litestar:
    api: list[ControllerRouterHandler] = [
        health,
        accounts.router,
        rooms.router,
        lobby.router,
        correspondence.router,
        notices.router,
        push.router,
        games.router,
        puzzles.router,
        moderation.router,
        quests.router,
    ]
    return Litestar(
        [*api, schema_route(api), whereabouts, site_routes(site)],
        state=State({"node": node, "plain_moves": PlainMoves(node)}),
        request_class=Call,
        request_max_body_size=MESSAGE_BYTES,
        exception_handlers={Exception: _answer_error},
        # Litestar would log each refusal with a traceback.
        logging_config=None,
        # Given one here, Litestar adds HTML pages, which load their scripts from another host.
        openapi_config=None,
    )


def _answer_error(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, RefusedError):
        refusal = error
    elif isinstance(error, HTTPException) and error.status_code < 500:
        refusal = RefusedError(_CODES.get(error.status_code, ErrorCode.MALFORMED))
    else:
        _log.error("A request failed", exc_info=error)
        refusal = RefusedError(ErrorCode.UNAVAILABLE)
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return Response(Problem(refusal.code), status_code=refusal.status, headers=headers)
