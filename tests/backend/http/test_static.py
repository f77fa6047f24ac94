import gzip

import brotli
import pytest
from litestar import Litestar
from litestar.testing import TestClient

from backend.http.static import site_routes

PAGE = b"<!doctype html>" * 10


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    site = tmp_path_factory.mktemp("static") / "site"
    (site / "1a2b").mkdir(parents=True)
    (site / "index.html").write_bytes(PAGE)
    (site / "index.html.br").write_bytes(brotli.compress(PAGE))
    (site / "index.html.gz").write_bytes(gzip.compress(PAGE))
    (site / "1a2b/core.wasm").write_bytes(b"\0asm")
    (site.parent / "outside.txt").write_text("outside")
    (site / "link.txt").symlink_to(site.parent / "outside.txt")
    with TestClient(Litestar([site_routes(site)], logging_config=None)) as client:
        yield client


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, br", "br"), ("br;q=0.5", "br"), ("gzip", "gzip"), ("br;q=0", None), ("brief", None)],
)
def test_a_packed_copy_goes_to_those_who_accept_it(client, accepted, encoding):
    answer = client.get("/", headers={"Accept-Encoding": accepted})
    assert (answer.content, answer.headers.get("Content-Encoding")) == (PAGE, encoding)
    assert answer.headers["Vary"] == "Accept-Encoding"


def test_an_unchanged_file_is_not_sent_again(client):
    known = {"If-None-Match": client.get("/").headers["ETag"]}
    answer = client.get("/", headers=known)
    assert (answer.status_code, answer.content) == (304, b"")
    assert client.get("/", headers=known | {"Accept-Encoding": "identity"}).status_code == 200


def test_the_query_plays_no_part(client):
    assert client.get("/?path=1a2b/core.wasm&lang=lo").content == PAGE


def test_only_files_in_folders_are_cached_for_good(client):
    assert client.get("/index.html").headers["Cache-Control"] == "no-cache"
    headers = client.head("/1a2b/core.wasm").headers
    assert "immutable" in headers["Cache-Control"]
    assert headers["Content-Type"] == "application/wasm"


@pytest.mark.parametrize(
    "path",
    ["/%2e%2e/outside.txt", "/1a2b/..%2f..%2foutside.txt", "/link.txt", "/1a2b", "/a" * 3000],
    ids=lambda path: path[:30],
)
def test_nothing_but_the_sites_files_is_served(client, path):
    assert client.get(path).status_code == 404
