"""Serves the built site. Litestar's own static files have no Brotli, 304 or Cache-Control."""

import re
from pathlib import Path
from typing import Any

from anyio import Path as AsyncPath
from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from backend.http.headers import FOR_EVER, REVALIDATE

# Spelled out, because the system's own table varies and browsers insist on some of these.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_COPIES = {"br": ".br", "gzip": ".gz"}
_ACCEPTS = r"(^|,)\s*{}\s*(,|$|;\s*q=(?!0(\.0*)?\s*(,|$)))"


def find_site() -> Path | None:
    """The site inside an installed wheel, or else the one built in a checkout."""
    package = Path(__file__).parents[1]
    places = (package / "site", package.parent / "dist")
    return next((place for place in places if (place / "index.html").is_file()), None)


def _find(site: Path, name: str) -> Path:
    try:
        file = (site / name).resolve()
        if file.is_relative_to(site) and file.is_file():
            return file
    except (OSError, ValueError):
        pass
    raise NotFoundException


def site_routes(site: Path) -> HTTPRouteHandler:
    site = site.resolve()

    @route(["/", "/{path:path}"], http_method=["GET", "HEAD"])
    async def serve(request: Request[Any, Any, Any]) -> Response[bytes]:
        file = _find(site, request.path_params.get("path", "").lstrip("/") or "index.html")
        media_type = _MEDIA_TYPES.get(file.suffix, "application/octet-stream")
        lifetime = REVALIDATE if file.parent == site else FOR_EVER
        headers = {"Cache-Control": lifetime, "Vary": "Accept-Encoding"}
        accepted = request.headers.get("Accept-Encoding", "")
        for encoding, suffix in _COPIES.items():
            packed = file.with_name(file.name + suffix)
            if re.search(_ACCEPTS.format(encoding), accepted) and packed.is_file():
                file, headers["Content-Encoding"] = packed, encoding
                break
        stat = file.stat()
        headers["ETag"] = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(b"", status_code=304, headers=headers)
        return Response(await AsyncPath(file).read_bytes(), media_type=media_type, headers=headers)

    return serve
