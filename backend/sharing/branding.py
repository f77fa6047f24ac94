"""Puts a site's name and operator into the built files that show them.

The build does this for its flags. `caro serve` does it as it answers, so a prebuilt site will do.
"""

import json
import re
from hashlib import sha256
from html import escape, unescape
from pathlib import Path

import msgspec

from backend.sharing.nameplate import with_name
from backend.wire.site import DEFAULT_NAME, SiteIdentity

_OLD_NAME = re.compile(r'<meta property="og:site_name" content="([^"]*)')
# Each has what comes before the text to replace, and that text.
_NAME = re.compile(r'(<bdi data-site="name">)([^<]*)|(og:site_name" content=")([^"]*)')
_TITLE = re.compile(r'(<title>)([^<]*)|("(?:og|twitter):title" content=")([^"]*)')
_DATA = re.compile(r'(<script id="site" type="application/json">)[^<]*')
_OPERATOR = re.compile(r'<p data-site="operator"[^>]*>(.*?)<bdi>[^<]*')
_CONTACT = re.compile(r'<p data-site="contact"[^>]*>(.*?)<a [^>]*><bdi>[^<]*')


def titled(title: str, name: str) -> str:
    """A title that names the game needs no more, on a site that is named after the game."""
    return title if name == DEFAULT_NAME and DEFAULT_NAME in title else f"{title} · {name}"


def branded_page(page: str, identity: SiteIdentity) -> str:
    """The page may have had another identity before."""
    found = _OLD_NAME.search(page)
    old = unescape(found[1]) if found else identity.name

    def title(match: re.Match[str]) -> str:
        text = unescape(match[2] or match[4] or "")
        new = (
            identity.name if text == old else titled(text.removesuffix(f" · {old}"), identity.name)
        )
        return (match[1] or match[3]) + escape(new)

    def row(kind: str, match: re.Match[str], text: str, link: str = "") -> str:
        hidden = "" if text else " hidden"
        return f'<p data-site="{kind}"{hidden}>{match[1]}{link}<bdi>{escape(text)}'

    link = f'<a href="{escape(identity.contact_url)}">'
    data = msgspec.json.encode(identity).decode().replace("<", "\\u003c")
    page = _TITLE.sub(title, page) if old != identity.name else page
    page = _NAME.sub(lambda match: (match[1] or match[3]) + escape(identity.name), page)
    page = _DATA.sub(lambda match: match[1] + data, page)
    page = _OPERATOR.sub(lambda match: row("operator", match, identity.operator), page)
    return _CONTACT.sub(lambda match: row("contact", match, identity.contact, link), page)


class Branding:
    """Rewrites the files of the site in the folder `site`. It is a `static.Rewriter`."""

    def __init__(self, site: Path, identity: SiteIdentity) -> None:
        self._site, self._identity = site.resolve(), identity

    def changes(self, file: Path) -> bool:
        if self._identity == SiteIdentity():
            return False
        is_preview = file.suffix == ".png" and not file.parent.name.startswith("icons-")
        if is_preview:
            return self._identity.name != DEFAULT_NAME
        return file.suffix in (".html", ".webmanifest") or file == self._site / "sw.js"

    def rewritten(self, file: Path) -> bytes:
        name = self._identity.name
        if file.suffix == ".png":
            return with_name(file.read_bytes(), name, self._site)
        text = file.read_text("utf-8")
        if file.suffix == ".html":
            text = branded_page(text, self._identity)
        elif file.suffix == ".webmanifest":
            names = {"name": name, "short_name": name}
            text = json.dumps(json.loads(text) | names, ensure_ascii=False)
        else:
            # A worker that differs is installed afresh, and fetches the files at the top again.
            # It checks the hashes only of those in folders, and none of those is rewritten.
            text += f"// {sha256(msgspec.json.encode(self._identity)).hexdigest()}\n"
        return text.encode()
