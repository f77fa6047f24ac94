from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

from backend.settings import ServerSettings, SetupError
from tests.backend.clients import on_one_database, refusal
from tests.crawler import Html

pytestmark = on_one_database


def listed(site):
    return [url[0].text for url in ElementTree.fromstring(site.http.get("/sitemap.xml").content)]


@pytest.mark.parametrize(
    ("headers", "origin"),
    [
        ({"Host": "caro.example", "X-Forwarded-Proto": "https"}, "https://caro.example"),
        ({"Host": "[::1]:8000", "X-Forwarded-Host": "other.example"}, "http://[::1]:8000"),
    ],
)
def test_absolute_addresses_are_of_the_host_that_was_asked(site, headers, origin):
    for path in (f"/room/{site.guest().open_room()}", "/lo/rules/"):
        page = Html(site.http.get(path, headers=headers).text)
        assert page.meta["og:image"].startswith(f"{origin}/")
        assert page.meta["og:url"].startswith(origin + path)


@pytest.mark.parametrize("host", ['caro.example"><b>', "a@b", "a/b", "[::::]", "a" * 3000])
def test_a_malformed_host_is_no_fault_of_the_server_and_adds_no_markup(site, host):
    for path in (f"/room/{site.guest().open_room()}", "/lo/", "/sitemap.xml"):
        answer = site.http.get(path, headers={"Host": host})
        assert answer.status_code in (200, 400)
        assert "<b>" not in answer.text


def test_the_sitemap_lists_pages_that_name_themselves(site):
    assert f"Sitemap: {site.server.url}/sitemap.xml\n" in site.http.get("/robots.txt").text
    assert site.http.get("/sitemap.xml").headers["Content-Type"].startswith("application/xml")
    app, *pages = listed(site)
    assert (app, len(pages)) == (f"{site.server.url}/", 600)
    for address in pages[::37]:
        answer = site.http.get(address)
        page = Html(answer.text)
        assert answer.headers["Cache-Control"] == "no-cache"
        assert page.one("link", rel="canonical")["href"] == address
        assert set(page.translations.values()) <= {app, *pages}
        assert site.http.head(page.meta["og:image"]).headers["Content-Type"] == "image/png"


@pytest.mark.parametrize("path", ["/nothing", "/room", "/room/a/b/c", "/a/b/c/", "/lo/learn/no/"])
def test_an_unknown_address_gets_a_page_that_leads_home(site, path):
    answer = site.http.get(path, headers={"Accept-Language": "vi-VN,vi;q=0.9"})
    page = Html(answer.text)
    assert answer.status_code == site.http.head(path).status_code == 404
    assert page.one("html")["lang"] == ("lo" if path.startswith("/lo") else "vi")
    home = urljoin(str(answer.url), page.one("a")["href"])
    assert home.partition("?")[0] == f"{site.server.url}/"
    assert refusal(site.http.get(f"/api{path}")) == "not_found"


@pytest.mark.parametrize(
    "url", ["caro.example", "https://caro.example/?a", "https://a@b/", "ftp://a"]
)
def test_a_public_address_that_is_not_one_is_refused(monkeypatch, new_site, url):
    monkeypatch.setenv("CARO_URL", url)
    with pytest.raises(SetupError, match="CARO_URL"):
        ServerSettings.from_environment()


@pytest.fixture(scope="module")
def public(new_site):
    with new_site(
        CARO_URL="https://caro.example/play",
        CARO_OPERATOR="A school",
        CARO_CONTACT="help@caro.example",
        CARO_LIMITS="previews=20/day, drawings=2/day",
    ) as site:
        yield site
        assert site.server.log == ""


def test_under_a_path_every_absolute_address_has_it(public):
    room = public.guest().open_room()
    page = Html(public.http.get(f"/room/{room}", headers={"Host": "other.example"}).text)
    assert page.meta["og:image"].startswith(f"https://caro.example/play/room/{room}/board.png")
    app = urljoin(page.meta["og:url"], page.one("script")["data-to"])
    assert app == f"https://caro.example/play/#/room/{room}"
    assert "https://caro.example/play/lo/rules/" in listed(public)
    assert "Disallow: /play/api/" in public.http.get("/robots.txt").text
    assert Html(public.http.get("/lo/").text).meta["og:url"] == "https://caro.example/play/lo/"


@pytest.mark.slow
def test_over_the_limit_a_person_is_still_led_into_the_app(public):
    room, crowd = public.guest().open_room(), {"X-Forwarded-For": "192.0.2.1"}
    path, most = f"/room/{room}?lang=lo", 20
    # The picture is drawn once, so it does not meet the lower limit on drawing.
    asked = [path, f"/room/{room}/board.png"] * (most // 2)
    assert {public.http.head(each, headers=crowd).status_code for each in asked} == {200}
    answer = public.http.get(path, headers=crowd)
    assert (answer.status_code, answer.headers["Cache-Control"]) == (429, "no-store")
    assert int(answer.headers["Retry-After"]) > 0
    assert Html(answer.text).one("script")["data-to"] == f"../?hl=lo#/room/{room}"
    assert public.http.get(asked[1], headers=crowd).status_code == 429
    assert public.http.get("/", headers=crowd).status_code == 200
    assert public.http.get(path).status_code == 200


def test_when_the_database_fails_a_person_is_still_led_into_the_app(sqlite_site, new_site):
    sqlite_site.sql("ALTER TABLE game RENAME TO lost")
    answer = sqlite_site.http.get("/game/any")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (503, "no-store")
    assert Html(answer.text).one("script")["data-to"] == "../#/game/any"
    assert "A preview failed" in sqlite_site.server.log
