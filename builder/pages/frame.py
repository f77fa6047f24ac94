"""What surrounds a page's content: its tags, its header, and the links to its translations."""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from backend.http.crawlers import preview_tags
from backend.sharing.document import NO_INDEX, document
from backend.sharing.words import Words
from backend.wire.errors import ErrorCode
from backend.wire.site import DEFAULT_NAME
from builder.catalogues import compile_catalogue
from builder.manifest import COLOUR
from builder.pages.content import RULES, Page, page_link
from builder.steps import ROOT
from builder.word_joiners import WORD_JOINER
from web.py.about.views import about_links
from web.py.i18n import language
from web.py.i18n.language import LANGUAGES, SOURCE_LANGUAGE, _
from web.py.shell.views import needs_scripts
from web.py.ui.controls import site_name

SITE_PICTURE = "preview.png"
_POLICY = "default-src 'none'; style-src 'self'; font-src 'self'; img-src data:; form-action 'none'"


@cache
def words_in(code: str) -> Words:
    return Words(code, GNUTranslations(BytesIO(compile_catalogue(code))))


def framed(page: Page, assets: str) -> str:
    """In the current language. `assets` is the folder of the style sheet and the pictures."""
    code, root = language.current(), "../" * (page.path.count("/") + 1)
    picture = root + (f"{assets}/{page.lesson.id}.png" if page.lesson else SITE_PICTURE)
    body = h.fragment[
        h.header[
            h.a(".name", href="/")[h.img(src=_icon(), alt=""), site_name(DEFAULT_NAME)],
            h.a(href=f"/{RULES}")[_("How to play")],
            h.a(".button.primary", href="#/")[_("Play")],
        ],
        h.main[page.content, about_links(page_link)],
    ]
    starts = {"/": f"{root}{code}/", "#/": f"{root}?hl={code}#/"}
    linked = re.sub('(?<= href=")#?/', lambda start: starts[start[0]], str(body))
    # Search engines and messengers get these as plain words.
    title, description = (text.replace(WORD_JOINER, "") for text in (page.title, page.description))
    whole = h.html(lang=code, dir=language.direction(code))[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(http_equiv="Content-Security-Policy", content=_POLICY),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title[title],
            h.meta(name="description", content=description),
            h.meta(name="theme-color", content=COLOUR),
            Markup(preview_tags(title, description, picture, "./")),
            h.link(rel="canonical", href="./"),
            _alternates(root, page.path),
            h.link(rel="icon", href=_icon()),
            h.link(rel="stylesheet", href=f"{root}{assets}/pages.css"),
        ],
        h.body[
            Markup(linked),
            h.footer[h.nav(aria_label=_("Language"))[_translations(root, page.path)]],
        ],
    ]
    return str(whole)


def app_page_tags() -> Markup:
    """For the head of the app's own page.

    It names no address of its own, which a messenger would put in place of a `#/` link.
    """
    words = words_in(SOURCE_LANGUAGE)
    tags = preview_tags(words.site_title(), words.site_description(), SITE_PICTURE, None)
    return Markup(tags) + _alternates("./", "")


def app_page_without_scripts() -> list[h.Element]:
    """For the app's `noscript`: in each language, what is wrong, and a link to its home page."""
    lines = []
    for code, name in LANGUAGES.items():
        language.use(code, compile_catalogue(code))
        line = h.p(lang=code, dir=language.direction(code))
        lines.append(line[h.a(href=f"{code}/")[name], " ", needs_scripts()])
    return lines


def not_found_page(root: str) -> str:
    """A static host sends it at any depth and to anyone, so it has every language."""
    words = words_in(SOURCE_LANGUAGE)
    others = h.ul[
        (
            h.li(lang=code, dir=language.direction(code))[
                h.a(href=f"{root}{code}/")[LANGUAGES[code]]
            ]
            for code in LANGUAGES
            if code != SOURCE_LANGUAGE
        )
    ]
    title, text = words.missing(ErrorCode.NOT_FOUND), words.site_description()
    return document(words, title, text, root, head=NO_INDEX, more=str(others))


@cache
def _icon() -> str:
    return f"data:image/svg+xml,{quote((ROOT / 'web/icon.svg').read_text())}"


@cache
def _alternates(root: str, path: str) -> Markup:
    """For other languages, the home is the app, which chooses one itself."""
    addresses = {code: f"{root}{code}/{path}" for code in LANGUAGES}
    addresses["x-default"] = addresses[SOURCE_LANGUAGE] if path else root
    links = (h.link(rel="alternate", hreflang=code, href=href) for code, href in addresses.items())
    return Markup(h.fragment[links])


@cache
def _translations(root: str, path: str) -> Markup:
    links = (
        h.a(href=f"{root}{code}/{path}", lang=code, hreflang=code)[name]
        for code, name in LANGUAGES.items()
    )
    return Markup(h.fragment[links])
