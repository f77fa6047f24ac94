"""`index.html`: the first screen, drawn ahead by the same views that run in the browser."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from urllib.parse import quote, urlsplit

import htpy as h
from markupsafe import Markup

from backend.wire.site import DEFAULT_NAME
from builder.catalogues import compile_catalogue
from builder.first_screens import daily_calendar
from builder.manifest import COLOUR, DESCRIPTION
from builder.pages.frame import app_page_tags, app_page_without_scripts
from builder.steps import NODE_MODULES, ROOT
from builder.support import too_old_notice
from engine.rules import SIZES
from web.py.board.views import sheet
from web.py.i18n import language
from web.py.play.local_game import LocalGame
from web.py.play.views import PlayState, play_parts
from web.py.screens import SCREENS
from web.py.shell import views as shell
from web.py.shell.navigation import Navigation
from web.py.today.views import newcomer_strip
from web.py.ui.icons import Icon

_FIRST_SCREENS = ("first-page.js", "first-game.js", "first-invitation.js", "first-daily.js")
_SCRIPTS = (*_FIRST_SCREENS, "offline.js", "start.js")


def index_page(release: dict[str, object], *, css: str, icons: str, api: str | None) -> str:
    """`release` tells the start-up script what to load."""
    script = "\n".join((ROOT / "web/js" / name).read_text("utf-8") for name in _SCRIPTS)
    support = (ROOT / "web/js/support.js").read_text("utf-8")
    online = [route.name for route in SCREENS if route.needs_server]
    for_first_screens = {"daily": daily_calendar(), "online": online}
    # Chromium fetches an icon file again whenever the address changes.
    favicon = (ROOT / "web/icon.svg").read_text()
    page = h.html(lang=language.SOURCE_LANGUAGE)[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(http_equiv="Content-Security-Policy", content=_policy([support, script], api)),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(name="description", content=DESCRIPTION),
            h.meta(name="theme-color", content=COLOUR),
            h.title[DEFAULT_NAME],
            app_page_tags(),
            h.link(rel="icon", href=f"data:image/svg+xml,{quote(favicon)}"),
            h.link(rel="apple-touch-icon", href=f"{icons}/icon-192.png"),
            h.link(rel="manifest", href="manifest.webmanifest"),
            h.link(rel="stylesheet", href=css),
        ],
        h.body[
            _sprite(),
            h.noscript[app_page_without_scripts()],
            (h.template(f"#page-{code}")[_first_page(code)] for code in language.LANGUAGES),
            (h.template(f"#sheet-{size}")[sheet(size)] for size in SIZES),
            h.script("#release", type="application/json")[
                Markup(json.dumps(release | for_first_screens).replace("<", "\\u003c"))
            ],
            # `branded_page` fills it in.
            h.script("#site", type="application/json")["{}"],
            too_old_notice(),
            h.script[Markup(support)],
            h.script[Markup(script)],
        ],
    ]
    return str(page)


def _policy(scripts: list[str], api: str | None) -> str:
    hashes = (b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
    start_up = " ".join(f"'sha256-{each}'" for each in hashes)
    origin = f"{urlsplit(api).scheme}://{urlsplit(api).netloc}" if api else ""
    server = f" {origin} {origin.replace('http', 'ws', 1)}" if api else ""
    # PyScript needs `unsafe-eval`, and makes its worker from a blob.
    return (
        f"default-src 'self'; script-src 'self' 'unsafe-eval' blob: {start_up}; "
        f"worker-src 'self' blob:; img-src 'self' data: blob:; connect-src 'self'{server}; "
        "base-uri 'none'; form-action 'none'"
    )


def _first_page(code: str) -> Markup:
    language.use(code, compile_catalogue(code))
    header = Navigation(SCREENS).header("play")
    return Markup(
        shell.page(header, "play", play_parts(PlayState(LocalGame()), today=newcomer_strip))
    )


def _sprite() -> h.Element:
    def symbol(icon: Icon) -> h.Element:
        drawing = (NODE_MODULES / "lucide-static/icons" / f"{icon.value}.svg").read_text()
        shapes = re.findall(r"<(?!svg|/|!)[^>]+>", drawing)
        return h.symbol(f"#icon-{icon.value}", viewBox="0 0 24 24")[Markup("".join(shapes))]

    return h.svg(".sprite", aria_hidden="true")[map(symbol, Icon)]
