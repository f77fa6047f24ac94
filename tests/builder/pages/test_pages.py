import re
from functools import cache
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import pytest

from backend.wire.site import SiteIdentity
from builder.pages.content import SHOWN_GAME
from builder.pages.frame import app_page_tags, app_page_without_scripts, words_in
from builder.pages.writing import write_pages
from builder.site import DIST
from engine.rules import Outcome
from puzzles.lessons.library import LESSONS
from tests.crawler import Html
from web.py.i18n import language
from web.py.i18n.language import LANGUAGES
from web.py.screens import SCREENS

ABOUT = ["about/", "privacy/", "conduct/"]
PATHS = ["", "rules/", *ABOUT, *(f"learn/{lesson}/" for lesson in LESSONS)]
SITE = "https://caro.example/play/"


def read(path, site=DIST):
    return Html((site / path / "index.html").read_text("utf-8"))


@cache
def is_in_site(address):
    file = DIST / urlsplit(address).path.removeprefix("/play/")
    return address.startswith(SITE) and (file.is_file() or (file / "index.html").is_file())


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_page_is_whole_and_every_link_leads_somewhere(code):
    titles, linked = set(), set()
    for path in PATHS:
        page, own = read(f"{code}/{path}"), f"{SITE}{code}/{path}"
        assert page.one("html") == {"lang": code, "dir": language.direction(code)}
        assert page.one("h1") is not None
        assert page.all("svg") or path in ABOUT
        assert page.meta["description"]
        assert not page.all("script") + page.all("button")
        titles.add(page.meta["og:title"])
        others = {each: urljoin(own, href) for each, href in page.translations.items()}
        assert others.pop("x-default") == (f"{SITE}en/{path}" if path else SITE)
        assert others == {each: f"{SITE}{each}/{path}" for each in LANGUAGES}
        links = [each["href"] for each in page.all("a") + page.all("link", rel="stylesheet")]
        links = {urljoin(own, link) for link in [*links, page.meta["og:image"]]}
        assert [link for link in links if not is_in_site(link)] == []
        into_app = {link for link in links if "#/" in link}
        assert {link.partition("#")[0] for link in into_app} == {f"{SITE}?hl={code}"}
        screens = {link.partition("#/")[2].partition("/")[0] or "play" for link in into_app}
        assert screens <= {route.name for route in SCREENS}
        linked |= links
    assert len(titles) == len(PATHS)
    assert {f"{SITE}{code}/{path}" for path in PATHS} <= linked


def test_a_lesson_has_each_step_in_words_and_as_a_diagram():
    for lesson in LESSONS.values():
        page = read(f"lo/learn/{lesson.id}/")
        assert all(words_in("lo")._(step.text) in page.text for step in lesson.steps)
        games = [*map(lesson.game_at, range(len(lesson.steps)))]
        games += (exercise.start.game for exercise in lesson.exercises)
        assert len(page.all("svg")) == len(games)
        assert len(page.all("circle", **{"class": "o"})) == sum(len(g.board.o) for g in games)


def test_the_game_on_the_home_page_is_won():
    assert SHOWN_GAME.outcome is Outcome.X


def test_the_apps_page_is_given_a_link_to_each_home():
    homes = {code: f"./{code}/" for code in LANGUAGES}
    tags = Html(app_page_tags())
    assert tags.translations == homes | {"x-default": "./"}
    assert (DIST / tags.meta["og:image"]).is_file()
    links = Html("".join(map(str, app_page_without_scripts()))).all("a")
    assert [f"./{link['href']}" for link in links] == list(homes.values())


def test_the_service_worker_keeps_none_of_it_and_static_hosts_take_all_of_it():
    kept = (DIST / "sw.js").read_text().partition("\n")[0]
    assert '"index.html"' in kept
    assert not re.search(r'/index\.html"|"pages-|404\.html|preview\.png|robots', kept)
    assert len(re.findall("^/", (DIST / "_headers").read_text(), re.MULTILINE)) <= 100
    assert sum(file.is_file() for file in DIST.rglob("*")) <= 20_000


def test_with_no_address_there_is_no_sitemap_and_the_404_page_leads_to_the_root():
    assert not (DIST / "sitemap.xml").exists()
    assert "Sitemap" not in (DIST / "robots.txt").read_text()
    page = Html((DIST / "404.html").read_text("utf-8"))
    assert {link["href"] for link in page.all("a")} == {"/"} | {
        f"/{code}/" for code in LANGUAGES if code != "en"
    }
    assert [link["href"] for link in page.all("link")] == ["data:,"]


@pytest.mark.slow
def test_with_an_address_all_that_crawlers_read_is_absolute(tmp_path):
    write_pages(tmp_path, "pages", SITE, SiteIdentity())
    listed = {url[0].text for url in ElementTree.parse(tmp_path / "sitemap.xml").getroot()}
    assert listed == {f"{SITE}{code}/{path}" for code in LANGUAGES for path in PATHS}
    assert f"Sitemap: {SITE}sitemap.xml" in (tmp_path / "robots.txt").read_text()
    page = read("vi/learn/edge/", tmp_path)
    assert page.one("link", rel="canonical")["href"] == f"{SITE}vi/learn/edge/"
    assert page.meta["og:image"] == page.meta["twitter:image"] == f"{SITE}pages/edge.png"
    assert set(page.translations.values()) <= listed
    missing = Html((tmp_path / "404.html").read_text("utf-8"))
    assert all(link["href"].startswith(SITE) for link in missing.all("a"))
