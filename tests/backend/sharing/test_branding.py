"""The built site under another name, with no new build."""

import json
import re
from html import escape
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from backend.http.static import find_site
from backend.settings import ServerSettings, SetupError
from backend.sharing.branding import branded_page
from backend.sharing.drawing import NAME_BOX, draw
from backend.sharing.nameplate import with_name
from backend.wire.site import SiteIdentity
from tests.backend.clients import Site
from tests.server import Server

NAME = 'ໝາກ Cờ </script>"&\\1'
OPERATOR, CONTACT = "A <school>", "caro@school.example"
BROWSER = {"Sec-Fetch-Mode": "navigate"}


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    settings = {"CARO_SITE_NAME": NAME, "CARO_OPERATOR": OPERATOR, "CARO_CONTACT": CONTACT}
    data = tmp_path_factory.mktemp("named") / "data"
    with Server(data, CARO_URL="https://caro.example", **settings) as server, Site(server) as site:
        yield site
        assert not server.log


def built(path):
    return (find_site() / path).read_text("utf-8")


@pytest.mark.parametrize("encoding", ["br", "gzip", "identity"])
def test_the_app_has_the_name_and_the_same_scripts(named, encoding):
    headers = BROWSER | {"Accept-Encoding": encoding}
    answer = named.http.get("/", headers=headers)
    assert answer.headers.get("Content-Encoding", "identity") == encoding
    page = answer.text
    assert f"<title>{escape(NAME)}</title>" in page
    assert set(re.findall('data-site="name">([^<]*)', page)) == {escape(NAME)}
    data = json.loads(re.search('id="site"[^>]*>([^<]*)', page)[1])
    assert data == {"name": NAME, "operator": OPERATOR, "contact": CONTACT}
    assert page.partition("<script>")[2] == built("index.html").partition("<script>")[2]
    known = headers | {"If-None-Match": answer.headers["ETag"]}
    assert named.http.get("/", headers=known).status_code == 304


def test_the_manifest_and_the_service_worker_change_too(named):
    manifest = named.http.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    worker = named.http.get("/sw.js").text
    assert worker.startswith(built("sw.js"))
    assert worker != built("sw.js")
    icon = manifest["icons"][0]["src"]
    assert named.http.get(f"/{icon}").content == (find_site() / icon).read_bytes()


def test_static_pages_name_the_site_and_its_operator(named):
    for name in ("about", "privacy", "conduct"):
        page = named.http.get(f"/lo/{name}/").text
        assert f" · {escape(NAME)}</title>" in page
        assert f"<bdi>{escape(OPERATOR)}</bdi>" in page
        assert f'<a href="mailto:{CONTACT}">' in page
        assert " hidden" not in page
        assert f"https://caro.example/lo/{name}/<" in named.http.get("/sitemap.xml").text
    assert built("en/about/index.html").count(" hidden") == 2
    assert f"<title>Caro: five in a row · {escape(NAME)}<" in named.http.get("/en/").text


def changed_part(picture, other):
    return ImageChops.difference(*(Image.open(BytesIO(one)) for one in (picture, other))).getbbox()


def test_previews_and_their_pictures_have_the_name(named):
    room = named.guest().open_room()
    for path in (f"/room/{room}", "/", "/en/learn/five/"):
        page = named.http.get(path).text
        assert f'og:site_name" content="{escape(NAME)}"' in page
        address = re.search('og:image" content="https://caro.example([^"]*)', page)[1]
        plate = Image.open(BytesIO(named.http.get(address).content)).crop(NAME_BOX)
        expected = Image.open(BytesIO(with_name(draw(None), NAME, find_site()))).crop(NAME_BOX)
        assert plate.tobytes() == expected.tobytes()


@pytest.mark.parametrize("name", ["Go", "Câu lạc bộ cờ ca-rô Trường Lê Quý Đôn", "Гомоку клуб"])
def test_a_name_is_drawn_within_its_place(name):
    # The site has no font for this script, so the place is left empty.
    empty = with_name(draw(None), "五子棋", find_site())
    assert len(Image.open(BytesIO(empty)).crop(NAME_BOX).getcolors()) == 1
    left, top, right, bottom = changed_part(with_name(draw(None), name, find_site()), empty)
    assert NAME_BOX[0] < left < right < NAME_BOX[2]
    assert NAME_BOX[1] < top < bottom < NAME_BOX[3]


_TEXTS = st.text(st.sampled_from("a ລ<>&\"'\\1·"), max_size=8)
_IDENTITIES = st.builds(SiteIdentity, _TEXTS.filter(bool), _TEXTS, st.sampled_from(["", CONTACT]))


@given(_IDENTITIES, _IDENTITIES.filter(lambda identity: identity.name != "Caro"))
def test_settings_replace_what_the_build_was_given(first, second):
    page = built("en/about/index.html")
    assert branded_page(branded_page(page, first), second) == branded_page(page, second)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARO_SITE_NAME", "a" * 41),
        ("CARO_SITE_NAME", "a\x1b"),
        ("CARO_CONTACT", "javascript:alert(1)"),
        ("CARO_CONTACT", "the office"),
    ],
)
def test_a_bad_setting_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        ServerSettings.from_environment()


def test_a_public_site_with_no_contact_is_warned(tmp_path):
    with Server(tmp_path / "data", CARO_URL="https://caro.example", CARO_OPERATOR="Us") as server:
        assert "Set CARO_CONTACT, so that" in server.log
