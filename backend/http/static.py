"""Serves the built site. Litestar's own static files have no Brotli, 304 or Cache-Control."""

import asyncio
import gzip
import re
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

import brotli
from anyio import Path as AsyncPath
from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from backend.http.crawlers import with_full_addresses
from backend.http.headers import FOR_EVER, REVALIDATE
from backend.http.public_address import path_as_sent, public_address
from backend.http.request import COUNTED_APART
from backend.http.validators import tag_of, unchanged

# Spelled out, because the system's own table varies and browsers insist on some of these.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".py": "text/plain",
    ".svg": "image/svg+xml",
    ".tar": "application/x-tar",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".xml": "application/xml",
    ".zip": "application/zip",
}
_INDEX = "index.html"
_COPIES = {"br": ".br", "gzip": ".gz"}
_ACCEPTS = r"(^|,)\s*{}\s*(,|$|;\s*q=(?!0(\.0*)?\s*(,|$)))"


class Rewriter(Hashable, Protocol):
    """Changes some of the built files as they are served."""

    def changes(self, file: Path) -> bool: ...
    def rewritten(self, file: Path) -> bytes: ...


def find_site() -> Path | None:
    """The site inside an installed wheel, or else the one built in a checkout."""
    package = Path(__file__).parents[1]
    places = (package / "site", package.parent / "dist")
    return next((place for place in places if (place / "index.html").is_file()), None)


def _find(site: Path, name: str) -> Path:
    try:
        file = (site / name).resolve()
        if file.is_dir():
            file = (file / _INDEX).resolve()
        if file.is_relative_to(site) and file.is_file():
            return file
    except (OSError, ValueError):
        pass
    raise NotFoundException


def site_routes(
    site: Path, address: str = "", rewriter: Rewriter | None = None
) -> HTTPRouteHandler:
    """`address` is the site's public one, if the operator has set it."""
    site = site.resolve()

    @route(["/", "/{path:path}"], http_method=["GET", "HEAD"], opt=COUNTED_APART)
    async def serve(request: Request[Any, Any, Any]) -> Response[bytes]:
        name = request.path_params.get("path", "").lstrip("/")
        file = _find(site, name)
        is_page = file.name == _INDEX
        if is_page and not path_as_sent(request).endswith((b"/", _INDEX.encode())):
            return _with_final_slash(request, file.parent)
        own = rewriter if rewriter and rewriter.changes(file) else None
        lifetime = REVALIDATE if is_page or own or file.parent == site else FOR_EVER
        headers = {"Cache-Control": lifetime, "Vary": "Accept-Encoding"}
        accepted = request.headers.get("Accept-Encoding", "")
        encodings = [each for each in _COPIES if re.search(_ACCEPTS.format(each), accepted)]
        if is_page and file.parent == site:
            headers["Vary"] += ", Sec-Fetch-Mode"
            # A browser reads no tag for crawlers, and the build has packed the app's page better.
            is_page = "Sec-Fetch-Mode" not in request.headers
        if not (is_page or own):
            return await _file(request, file, encodings, headers)
        path = file.relative_to(site).as_posix().removesuffix(_INDEX)
        own_address = public_address(request, address) + path if is_page else None
        encoding = encodings[0] if encodings and file.suffix != ".png" else None
        body = await asyncio.to_thread(_completed, file, _version(file), own_address, encoding, own)
        headers["ETag"] = f'"{tag_of(body)}"'
        if encoding:
            headers["Content-Encoding"] = encoding
        return unchanged(request, headers) or Response(
            body, media_type=_MEDIA_TYPES[file.suffix], headers=headers
        )

    return serve


def _with_final_slash(request: Request[Any, Any, Any], folder: Path) -> Response[bytes]:
    """A page's links are relative to its folder."""
    query = quote(request.scope["query_string"], safe="%&=+")
    location = f"./{folder.name}/?{query}".removesuffix("?")
    return Response(b"", status_code=301, headers={"Location": location})


async def _file(
    request: Request[Any, Any, Any], file: Path, encodings: list[str], headers: dict[str, str]
) -> Response[bytes]:
    media_type = _MEDIA_TYPES.get(file.suffix, "application/octet-stream")
    for encoding in encodings:
        packed = file.with_name(file.name + _COPIES[encoding])
        if packed.is_file():
            file, headers["Content-Encoding"] = packed, encoding
            break
    headers["ETag"] = f'"{_version(file)}"'
    return unchanged(request, headers) or Response(
        await AsyncPath(file).read_bytes(), media_type=media_type, headers=headers
    )


def _version(file: Path) -> str:
    stat = file.stat()
    return f"{stat.st_mtime_ns:x}-{stat.st_size:x}"


@lru_cache(64)
def _completed(
    file: Path, _version: str, address: str | None, encoding: str | None, rewriter: Rewriter | None
) -> bytes:
    """The build need not know the site's address or its name, since the server does."""
    body = rewriter.rewritten(file) if rewriter else file.read_bytes()
    if address:
        body = with_full_addresses(body.decode(), address).encode()
    if encoding == "br":
        return bytes(brotli.compress(body, quality=5))
    return gzip.compress(body, 6, mtime=0) if encoding else body
