from datetime import UTC, datetime, timedelta
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image

from backend.sharing.drawing import Podium, Scene, draw
from puzzles.collection import FIRST_DAY, shipped
from tests.backend.clients import X_WINS, ok, on_one_database
from tests.backend.puzzles.authors import publish
from tests.backend.tournaments.events import ARENA, SWISS, Event
from tests.crawler import Html
from tests.names import unique

RULE = "Five in a row wins, unless both ends are blocked. Six always wins."


def preview(site, path, status=200, **headers):
    answer = site.http.get(path, headers=headers)
    assert answer.status_code == status
    assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
    return Html(answer.text)


def picture(site, page):
    assert page.meta["og:image"].startswith(f"{site.server.url}/")
    answer = site.http.get(page.meta["og:image"])
    assert answer.headers["Content-Type"] == "image/png"
    return answer.content


def leads_to(site, path, status=200):
    page = preview(site, path, status)
    assert page.one("script")["data-to"] == page.one("a")["href"]
    return urljoin(site.server.url + path, page.one("a")["href"]).removeprefix(site.server.url)


def said(page):
    return page.meta["og:title"], page.meta["og:description"]


def test_an_invitation_says_who_invites_to_what_and_joins_nothing(site):
    host = site.guest()
    room = host.open_room(size=10, clock={"seconds": 300, "increment": 3})
    before = host.look(room)
    page = preview(site, f"/room/{room}?lang=en")
    terms = f"10×10 · 5 min + 3 s · Casual · {RULE}"
    assert said(page) == (f"{host.name} invites you to play", terms)
    assert all(text in page.text for text in said(page))
    assert page.meta["twitter:card"] == "summary_large_image"
    assert Image.open(BytesIO(picture(site, page))).size == (1200, 630)
    assert host.look(room).seq == before.seq
    assert before.code not in site.http.get(f"/room/{room}").text


@on_one_database
@pytest.mark.parametrize(
    ("query", "language"),
    [
        ("?lang=lo", "lo"),
        ("?fbclid=IwAR0&lang=vi&utm_source=zalo&zarsrc=30", "vi"),
        ("?lang=lo?zarsrc=30", "lo"),
        ("/?lang=zh-TW", "zh-Hant"),
        ("?lang=PT", "pt-BR"),
        ("?lang=ar", "ar"),
    ],
)
def test_it_is_in_the_sharers_language_whatever_a_messenger_adds(site, query, language):
    room = site.guest().open_room()
    page = preview(site, f"/room/{room}{query}", **{"Accept-Language": "de"})
    assert page.one("html") == {"lang": language, "dir": "rtl" if language == "ar" else "ltr"}
    assert "invites" not in page.meta["og:title"]
    assert page.meta["og:url"] == f"{site.server.url}/room/{room}?lang={language}"
    assert leads_to(site, f"/room/{room}{query}") == f"/?hl={language}#/room/{room}"
    assert not [each for each in page.all("meta") if each.get("http-equiv") == "refresh"]


@on_one_database
@pytest.mark.parametrize("query", ["", "?lang=xx", "?lang=../*", '?lang="><b>'])
def test_with_no_language_it_takes_the_readers_and_passes_none_on(site, query):
    path = f"/room/{site.guest().open_room()}"
    assert (
        preview(site, path + query, **{"Accept-Language": "xx, th;q=0.8"}).one("html")["lang"]
        == "th"
    )
    assert site.http.get(path + query).headers["Vary"] == "Accept-Language"
    assert leads_to(site, path + query) == f"/#{path}"


@on_one_database
def test_in_swap2_the_opener_is_to_move_until_three_stones_are_down(site):
    game = site.game(opening="swap2")
    ok(game.host.move(game.room, 0, "h8"))
    _, description = said(preview(site, f"/room/{game.room}"))
    assert description == f"{game.host.name} to move · 15×15 · No clock · Casual · Swap2"


@on_one_database
def test_a_tournament_gives_its_terms_and_then_its_winner(site):
    event = Event(site, SWISS, 2, name="<b>5A</b>", rounds=1)
    terms = "Swiss · 1 round · 2 players · 15×15 · 180 min + 0 s · Casual"
    path = f"/tournament/{event.id}"
    page = preview(site, path)
    assert said(page) == ("<b>5A</b>", terms)
    assert (leads_to(site, path), page.meta["robots"]) == (f"/#{path}", "noindex")
    assert picture(site, page) == draw(Podium()) != draw(None)
    event.start()
    event.play_round()
    assert said(preview(site, path))[1] == f"{event.players[0].name} wins · {terms}"
    listed = preview(site, f"/tournament/{Event(site, ARENA, listed=True, opening='balanced').id}")
    assert said(listed)[1].startswith("Arena · 60 min · 0 players")
    assert (said(listed)[1].endswith("Balanced"), "robots" in listed.meta) == (True, False)
    assert "no such tournament" in preview(site, "/tournament/nothing", 404).text


def test_a_games_picture_follows_its_moves_and_its_chat_is_not_shown(site):
    game = site.game(moves=X_WINS[:3], shared_chat=True)
    game.host.enter(game.room).say("a secret plan")
    path, players = f"/room/{game.room}", f"{game.host.name} against {game.opponent.name}"
    early = preview(site, path)
    assert said(early) == (players, f"{game.opponent.name} (O) to move · 15×15 · No clock · Casual")
    assert "secret" not in site.http.get(path).text
    assert picture(site, early) == draw(Scene(15, ("h8", "h9"), ("a1",), "h9"))
    addresses = (path, early.meta["og:image"])
    known = {each: {"If-None-Match": site.http.head(each).headers["ETag"]} for each in addresses}
    assert {site.http.get(each, headers=known[each]).status_code for each in known} == {304}
    assert {site.http.head(each).headers["Cache-Control"] for each in known} == {
        "public, max-age=60"
    }

    game.play(*X_WINS[3:])
    assert {site.http.get(each, headers=known[each]).status_code for each in known} == {200}
    late, filed = preview(site, path), preview(site, f"/game/{game.state.game}")
    assert late.meta["og:image"] != early.meta["og:image"]
    for page in (late, filed):
        assert said(page) == (players, f"{game.host.name} wins · 15×15 · No clock · Casual")
        assert picture(site, page) == draw(Scene.after(15, tuple(X_WINS)))
    assert leads_to(site, f"/game/{game.state.game}?lang=lo") == f"/?hl=lo#/game/{game.state.game}"


def test_a_room_that_closes_to_spectators_shows_no_position_and_no_names(site):
    game = site.game(moves=X_WINS[:5], listed=True)
    path = f"/room/{game.room}"
    was_open = preview(site, path)
    assert picture(site, was_open) != draw(None)
    host = game.host.enter(game.room)
    host.send("configure", spectators=False)
    host.settled()
    for moves in ([], X_WINS[5:]):
        game.play(*moves)
        page = preview(site, path)
        assert picture(site, page) == picture(site, was_open) == draw(None)
        assert game.host.name not in site.http.get(path).text
        assert page.meta["robots"] == "noindex"
        assert leads_to(site, path) == f"/#{path}"


def test_a_game_in_play_has_no_address_of_its_own(site):
    game = site.game(moves=X_WINS[:5], spectators=False).state.game
    assert "no such game" in preview(site, f"/game/{game}", 404).text
    preview(site, f"/game/{game}/board.png", 404)


@pytest.mark.parametrize("listed", [False, True])
def test_only_a_listed_room_may_be_indexed(site, listed):
    path = f"/room/{site.guest().open_room(listed=listed)}"
    wanted = None if listed else "noindex"
    assert preview(site, path).meta.get("robots") == wanted
    for each in (path, f"{path}/board.png"):
        assert site.http.get(each).headers.get("X-Robots-Tag") == wanted


def test_a_closed_room_and_a_called_off_game_say_so(site):
    host = site.guest()
    ok(host.act(room := host.open_room(), "close"))
    assert preview(site, f"/room/{room}").meta["og:title"] == "This room is closed."
    game = site.game()
    ok(game.host.act(game.room, "abort"))
    assert preview(site, f"/room/{game.room}").meta["og:description"].startswith("No result")


@on_one_database
@pytest.mark.parametrize("name", ['"><script>x()</script>', "{name}{o}%s", "&amp;' onload='x"])
def test_a_name_stays_text(site, name):
    host, plain = site.guest(unique(name)), site.guest()
    page, usual = (preview(site, f"/room/{each.open_room()}") for each in (host, plain))
    assert page.meta["og:title"] == f"{host.name} invites you to play"
    assert page.meta["og:title"] in page.text
    assert [tag for tag, _ in page.elements] == [tag for tag, _ in usual.elements]


def test_a_deleted_person_has_no_name(site):
    game = site.game(moves=X_WINS)
    paths = (f"/room/{game.room}", f"/game/{game.state.game}")
    ok(game.host.post("/me/deletion"))
    for path in paths:
        assert preview(site, path).meta["og:title"] == f"Anonymous against {game.opponent.name}"
        assert game.host.name not in site.http.get(path).text


@pytest.mark.slow
def test_a_puzzle_shows_its_task_until_it_is_hidden_or_withdrawn(site):
    author = site.account()
    puzzle = publish(author, title="<i>Mine</i>").puzzle
    path = f"/puzzle/{puzzle.id}"
    page = preview(site, path)
    assert said(page) == ("<i>Mine</i>", f"X to move · Win in 1 move · A puzzle by {author.name}")
    assert picture(site, page) == draw(Scene(15, puzzle.x, puzzle.o))
    assert leads_to(site, path) == f"/#{path}"

    def is_gone():
        return {site.http.get(each).status_code for each in (path, f"{path}/board.png")} == {404}

    site.sql("UPDATE person SET banned = ? WHERE id = ?", True, author.id)
    assert is_gone()
    site.sql("UPDATE person SET banned = ? WHERE id = ?", False, author.id)
    assert not is_gone()
    ok(author.delete(f"/puzzles/{puzzle.id}"))
    assert is_gone()


@on_one_database
def test_a_daily_puzzle_is_shown_only_once_it_is_out(site):
    today = datetime.fromtimestamp(site.server.now, UTC).date()
    page, puzzle = preview(site, f"/daily/{today}"), shipped().daily(today)
    assert page.meta["og:title"].startswith(f"Daily puzzle · {today.day} ")
    assert picture(site, page) == draw(Scene(puzzle.size, puzzle.x, puzzle.o))
    assert leads_to(site, f"/daily/{today}?lang=vi") == f"/?hl=vi#/puzzles/daily/{today}"
    too_early = min(FIRST_DAY, today) - timedelta(1)
    for day in (today + timedelta(2), too_early, f"{today:%Y%m%d}", "2027-02-30", "9999-12-31"):
        preview(site, f"/daily/{day}", 404)
        preview(site, f"/daily/{day}/board.png", 404)


@pytest.mark.parametrize("kind", ["room", "game", "puzzle", "daily"])
def test_an_unknown_id_gets_a_page_in_the_language(site, kind):
    for key in ("nothing", "%22%3E%3Cb%3E", "%ed%a0%80", "x" * 3000):
        page = preview(site, f"/{kind}/{key}?lang=lo", 404)
        assert "ບໍ່" in page.text
        assert (page.one("a")["href"], page.all("script"), page.all("b")) == ("../?hl=lo", [], [])


@on_one_database
@pytest.mark.parametrize(
    ("named", "home"),
    [
        ("https://friend.example/caro/", "https://friend.example/caro/"),
        ("https://friend.example/?zarsrc=30", "https://friend.example/"),
        ("https://other.example/", "../"),
        ("https://friend.example.other.example/", "../"),
        ("https://friend.example@other.example/", "../"),
        ("https://friend.example/%5C@other.example/", "../"),
        ("//other.example/", "../"),
        ("javascript:x()//https://friend.example/", "../"),
    ],
)
def test_it_leads_to_another_site_only_on_a_listed_origin(site, named, home):
    room = site.guest().open_room()
    page = preview(site, f"/room/{room}?lang=lo&site={named}")
    assert page.one("script")["data-to"] == f"{home}?hl=lo#/room/{room}"
    assert page.meta["og:url"].endswith("lang=lo" if home == "../" else f"&site={home}")
