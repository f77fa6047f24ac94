"""Writes the pages, and what goes with them.

They get no packed copies: there are hundreds, and most hosts compress HTML by themselves.
"""

from pathlib import Path

from backend.http.crawlers import robots, sitemap, with_full_addresses
from backend.sharing.branding import branded_page
from backend.sharing.drawing import Scene, draw
from backend.sharing.nameplate import with_name
from backend.wire.site import SiteIdentity
from builder.catalogues import compile_catalogue
from builder.fonts import font_faces
from builder.pages.content import SHOWN_GAME, pages
from builder.pages.frame import SITE_PICTURE, framed, not_found_page, words_in
from builder.steps import ROOT
from engine.rules import Game
from puzzles.lessons.library import LESSONS
from puzzles.puzzle import names
from web.py.i18n import language

# The app's colours and diagrams, and none of its layout.
_STYLES = ("css/theme.css", "css/board.css", "css/about.css", "pages.css")


def write_assets(folder: Path, fonts: str, site_name: str) -> None:
    sheets = [(ROOT / "web" / name).read_text("utf-8") for name in _STYLES]
    (folder / "pages.css").write_text("\n".join([font_faces(f"../{fonts}"), *sheets]), "utf-8")
    for lesson in LESSONS.values():
        picture = _picture(lesson.game_at(len(lesson.steps) - 1))
        (folder / f"{lesson.id}.png").write_bytes(with_name(picture, site_name, folder.parent))


def write_pages(site: Path, assets: str, address: str | None, identity: SiteIdentity) -> None:
    """`address` is where the site will be, with a final slash. A sitemap needs it."""
    for code in language.LANGUAGES:
        language.use(code, compile_catalogue(code))
        for page in pages(words_in(code)):
            path, text = f"{code}/{page.path}", branded_page(framed(page, assets), identity)
            text = with_full_addresses(text, address + path) if address else text
            (site / path).mkdir(parents=True)
            (site / path / "index.html").write_text(text, "utf-8")
    (site / SITE_PICTURE).write_bytes(with_name(_picture(SHOWN_GAME), identity.name, site))
    (site / "404.html").write_text(not_found_page(address or "/"), "utf-8")
    (site / "robots.txt").write_text(robots(address), "utf-8")
    if address:
        (site / "sitemap.xml").write_text(sitemap(site, address), "utf-8")


def _picture(game: Game) -> bytes:
    last = str(game.moves[-1]) if game.moves else None
    return draw(Scene(game.size, names(game.board.x), names(game.board.o), last))
