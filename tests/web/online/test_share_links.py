from types import SimpleNamespace

import pytest

from web.py.i18n import language
from web.py.online.share_links import share_link

SITE, ELSEWHERE = "https://caro.example/play/", "https://api.example/"


@pytest.mark.parametrize(
    ("page", "server", "route", "link"),
    [
        (SITE, SITE, "room/a1", f"{SITE}room/a1?lang=lo"),
        (SITE, SITE, "game/a1", f"{SITE}game/a1?lang=lo"),
        (SITE, SITE, "tournament/a1", f"{SITE}tournament/a1?lang=lo"),
        (f"{SITE}index.html", SITE, "puzzle/a1", f"{SITE}puzzle/a1?lang=lo"),
        (SITE, SITE, "puzzles/daily/2027-01-04", f"{SITE}daily/2027-01-04?lang=lo"),
        (SITE, SITE, "analysis/v=1", f"{SITE}#/analysis/v=1"),
        (SITE, "", "puzzles/daily/2027-01-04", f"{SITE}#/puzzles/daily/2027-01-04"),
        (SITE, ELSEWHERE, "room/a1", f"{ELSEWHERE}room/a1?lang=lo&site={SITE}"),
    ],
)
def test_a_link_is_a_share_address_where_a_server_has_one(page, server, route, link, monkeypatch):
    monkeypatch.setattr(language, "_code", "lo")
    app = SimpleNamespace(
        router=SimpleNamespace(full_address=lambda route: f"{page}#/{route}"),
        browser=SimpleNamespace(launcher=SimpleNamespace(server_address=server)),
    )
    assert share_link(app, route) == link
