"""Share addresses and their pictures, what crawlers ask for, and the page for a wrong address."""

import logging
import re
from html import escape
from typing import Any
from urllib.parse import quote, urlencode

from litestar import Request, Response, Router, route
from litestar.enums import ScopeType
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http import crawlers
from backend.http.errors import answer_error
from backend.http.headers import REVALIDATE
from backend.http.public_address import public_address, way_to_root
from backend.http.request import COUNTED_APART, ApiRequest
from backend.http.validators import tag_of, unchanged
from backend.notices.languages import catalogue, nearest_language
from backend.sharing.document import NO_INDEX, document, going_on_to, picture_for_those_who_stay
from backend.sharing.drawing import Subject
from backend.sharing.pictures import Pictures
from backend.sharing.previews import KINDS, Kind, Preview, plain_preview
from backend.sharing.words import Words
from backend.wire.errors import ErrorCode

# Short, since a game moves on, a host may shut spectators out, and a name may be erased.
_FRESH_FOR = "public, max-age=60"
# It finds the tags in `Accept-Language`, and the one in `lo?zarsrc=30`, as some apps leave it.
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2}[\w-]*")
_log = logging.getLogger(__name__)

_AnyRequest = Request[Any, Any, Any]


def _share_routes(kind: Kind) -> list[HTTPRouteHandler]:
    @route(f"/{kind.name}/{{key:str}}", http_method=["GET", "HEAD"], opt=COUNTED_APART)
    async def page(request: ApiRequest, key: FromPath[str]) -> Response[bytes]:
        return await _page(request, kind, key)

    @route(f"/{kind.name}/{{key:str}}/board.png", http_method=["GET", "HEAD"], opt=COUNTED_APART)
    async def picture(request: ApiRequest, key: FromPath[str]) -> Response[bytes]:
        return await _picture(request, kind, key)

    return [page, picture]


async def _load(request: ApiRequest, kind: Kind, key: str, words: Words) -> Preview:
    await request.node.limits.spend_at(Limit.PREVIEWS, request.address)
    return await kind.load(key, words, request.node)


async def _page(request: ApiRequest, kind: Kind, key: str) -> Response[bytes]:
    language, site = _sharers_language(request), _sharers_site(request)
    words, root, path = _words(request, language), way_to_root(request), quote(key, safe="")
    home = (site or root) + (f"?hl={language}" if language else "")
    app = f"{home}#/{kind.route}/{path}"
    try:
        preview = await _load(request, kind, key, words)
    except RefusedError as refusal:
        if refusal.status == 404:
            return _not_found(words, refusal.code, home)
        return _without_preview(words, refusal, app)
    except Exception:
        _log.exception("A preview failed")
        return _without_preview(words, RefusedError(ErrorCode.UNAVAILABLE), app)

    server = public_address(request, request.node.settings.url)
    query = urlencode({"lang": words.language} | ({"site": site} if site else {}), safe=":/")
    address = f"{server}{kind.name}/{path}?{query}"
    # A messenger keeps a picture for as long as its address is the same.
    picture = f"{kind.name}/{path}/board.png?v={_version(preview.scene, words)}"
    head = (
        crawlers.preview_tags(
            preview.title, preview.description, server + picture, address, words.site_name
        )
        + (f'<link rel="canonical" href="{escape(address)}">' if preview.indexed else NO_INDEX)
        + going_on_to(app)
    )
    more = picture_for_those_who_stay(root + picture)
    body = document(words, preview.title, preview.description, app, head=head, more=more).encode()
    headers = _headers(preview, tag_of(body)) | ({} if language else {"Vary": "Accept-Language"})
    return unchanged(request, headers) or Response(body, media_type="text/html", headers=headers)


async def _picture(request: ApiRequest, kind: Kind, key: str) -> Response[bytes]:
    """Always of the position as it stands, and as it may be seen now, whatever `v` says."""
    words = _words(request, None)
    try:
        preview = await _load(request, kind, key, words)
    except RefusedError as refusal:
        if refusal.status != 404:
            raise
        return _not_found(words, refusal.code, way_to_root(request))
    headers = _headers(preview, _version(preview.scene, words))
    if known := unchanged(request, headers):
        return known
    picture = await request.node.local(Pictures).of(
        preview.scene, request.address, request.app.state.site
    )
    return Response(picture, media_type="image/png", headers=headers)


def _version(scene: Subject, words: Words) -> str:
    return tag_of(f"{scene!r} {words.site_name}".encode())


def _headers(preview: Preview, tag: str) -> dict[str, str]:
    headers = {"Cache-Control": _FRESH_FOR, "ETag": f'"{tag}"'}
    return headers if preview.indexed else headers | {"X-Robots-Tag": "noindex"}


def _sharers_language(request: _AnyRequest) -> str | None:
    tags = _LANGUAGE_TAG.findall(request.query_params.get("lang", ""))
    return nearest_language(request.app.state.site, tags[:1])


def _sharers_site(request: ApiRequest) -> str | None:
    """Where the app is, if on a static host. Any other place would make this an open redirect."""
    site: str = request.query_params.get("site", "").partition("?")[0]
    return site if request.node.settings.is_own_site(site) else None


def _words(request: _AnyRequest, language: str | None) -> Words:
    site, accepted = request.app.state.site, request.headers.get("Accept-Language", "")
    language = language or nearest_language(site, _LANGUAGE_TAG.findall(accepted)) or "en"
    return Words(language, catalogue(site, language), request.app.state.node.settings.site_name)


def _without_preview(words: Words, refusal: RefusedError, app: str) -> Response[bytes]:
    """A crawler is told to come back, and a person still gets into the app."""
    preview = plain_preview(words)
    page = document(words, preview.title, preview.description, app, head=going_on_to(app))
    headers = {"Cache-Control": "no-store", "Retry-After": str(refusal.retry_after or 60)}
    return Response(
        page.encode(), status_code=refusal.status, media_type="text/html", headers=headers
    )


def _not_found(words: Words, code: ErrorCode, home: str) -> Response[bytes]:
    page = document(words, words.missing(code), words.site_description(), home, head=NO_INDEX)
    headers = {"Cache-Control": "no-store"}
    return Response(page.encode(), status_code=404, media_type="text/html", headers=headers)


def answer_not_found(request: _AnyRequest, error: NotFoundException) -> Response[Any]:
    """A page for a person, and JSON under `/api`."""
    folder = request.scope["path"].lstrip("/").partition("/")[0]
    if folder == "api" or request.scope["type"] != ScopeType.HTTP:
        return answer_error(request, error)
    language = _sharers_language(request) or nearest_language(request.app.state.site, [folder])
    home = way_to_root(request) + (f"?hl={language}" if language else "")
    return _not_found(_words(request, language), ErrorCode.NOT_FOUND, home)


@route("/sitemap.xml", http_method=["GET", "HEAD"], media_type="application/xml")
async def sitemap(request: ApiRequest) -> Response[str]:
    address = public_address(request, request.node.settings.url)
    text = crawlers.sitemap(request.app.state.site, address)
    return Response(text, headers={"Cache-Control": REVALIDATE})


@route("/robots.txt", http_method=["GET", "HEAD"], media_type="text/plain")
async def robots(request: ApiRequest) -> Response[str]:
    address = public_address(request, request.node.settings.url)
    return Response(crawlers.robots(address), headers={"Cache-Control": REVALIDATE})


router = Router(
    "/",
    include_in_schema=False,
    route_handlers=[sitemap, robots, *(each for kind in KINDS for each in _share_routes(kind))],
)
