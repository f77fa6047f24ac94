"""The Litestar application: the API, and the site beside it."""

from http import HTTPStatus
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar.exceptions import HTTPException

from backend.static import site_routes


@get("/api/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


def _error(_: Request[Any, Any, Any], error: HTTPException) -> Response[dict[str, str]]:
    code = HTTPStatus(error.status_code).name.lower()
    return Response({"error": code}, status_code=error.status_code, headers=error.headers)


def create_app(site: Path) -> Litestar:
    return Litestar(
        [health, site_routes(site)],
        exception_handlers={HTTPException: _error},
        # The stock pages for the schema load their scripts from another host.
        openapi_config=None,
    )
