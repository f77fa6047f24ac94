import csv
from io import StringIO

import pytest

from backend.tournaments.spreadsheet import as_text
from backend.wire.accounts import Person
from backend.wire.export import Export
from backend.wire.rooms import Status
from backend.wire.tournaments import (
    ORGANISED_MAX,
    ROUND_BREAK,
    STANDINGS_PAGE,
    SWISS_PLAYERS_MAX,
    Attendance,
    Ending,
    Stage,
    Tournament,
)
from tests.backend.clients import PASSWORD, ok, on_one_database, refusal
from tests.backend.tournaments.events import ARENA, SWISS, Event, pair_of, scores
from tests.names import unique


def ids(user, which):
    return [one["id"] for one in ok(user.get("/tournaments"))[which]]


def placings(viewer, user):
    return [(one["id"], one["rank"]) for one in ok(viewer.get(f"/placings/{user.id}"))]


def moderator_of(site):
    moderator = site.account()
    site.sql("UPDATE person SET moderator = ? WHERE id = ?", True, moderator.id)
    return moderator


@on_one_database
def test_bad_terms_are_refused_by_name(site):
    organiser = site.guest()
    for wrong, code in [
        ({"name": " \u200b"}, "bad_title"),
        ({"name": "x" * 61}, "bad_title"),
        ({"name": "a\nb"}, "bad_title"),
        ({"rounds": 0}, "bad_tournament"),
        ({"rounds": 21}, "bad_tournament"),
        ({"minutes": 5}, "bad_tournament"),
        ({"kind": "arena"}, "bad_tournament"),
        ({"kind": "knockout"}, "malformed"),
        ({"size": 11}, "bad_size"),
        ({"clock": None}, "bad_clock"),
        ({"clock": {"days": 1}}, "bad_clock"),
        ({"starts_at": 0}, "bad_start"),
        ({"starts_at": site.server.now * 1000}, "bad_start"),
    ]:
        assert refusal(organiser.post("/tournaments", **SWISS | wrong)) == code, wrong
    for _ in range(ORGANISED_MAX):
        event = Event(site, SWISS, organiser=organiser, name=" \u202e<b>ຫ້ອງ  5</b>")
    assert event.view().name == "<b>ຫ້ອງ 5</b>"
    assert refusal(organiser.post("/tournaments", **SWISS)) == "not_allowed"


def test_a_full_tournament_comes_in_pages_and_takes_nobody_more(site):
    event = Event(site, SWISS, SWISS_PLAYERS_MAX)
    assert refusal(event.ask(site.guest(), "join")) == "tournament_full"
    assert event.start().ongoing == SWISS_PLAYERS_MAX // 2
    pages = [event.view(event.players[-1], page=page, games_page=page) for page in (1, 2, 3, 4)]
    assert [row.user.id for view in pages for row in view.standings] == [
        player.id for player in event.players
    ]
    assert len({game.room for view in pages[:2] for game in view.games}) == pages[0].games_count
    assert (len(pages[0].standings), pages[0].me) == (STANDINGS_PAGE, pages[3].standings[-1])
    far = event.view(page=10**15, games_page=-1, round=10**15)
    assert (far.page, far.games_page, far.games) == (4, 1, ())
    ok(event.ask(event.organiser, "end"))


def test_a_correction_changes_standings_and_profiles_but_no_rating(site):
    event = Event(site, SWISS, 2, rounds=1, rated=True, listed=True)
    game = event.start().games[0]
    x = event.user(game.x)
    assert refusal(event.correct(game, "o")) == "not_allowed"
    event.decide(game, x)
    assert placings(site.stranger, x) == [(event.id, 1)]
    assert refusal(x.put(f"{event.path}/results/{game.room}", result="x")) == "not_the_organiser"
    other = Event(site, SWISS, organiser=event.organiser)
    assert refusal(other.correct(game, "o")) == "no_such_game"
    view = ok(event.correct(game, "o"), Tournament)
    assert (view.podium[0].user, view.games[0].corrected) == (game.o, True)
    assert (placings(site.stranger, x), x.profile()["ratings"]["live"]) == ([(event.id, 2)], 1520)
    assert set(scores(ok(event.correct(game, None), Tournament)).values()) == {0}


def test_a_removed_player_forfeits_unrated_and_cannot_come_back(site):
    event = Event(site, SWISS, 2, rated=True, rounds=1)
    game = event.start().games[0]
    x, o = event.user(game.x), event.user(game.o)
    ok(x.move(game.room, 0, "e5"))
    ok(o.move(game.room, 1, "e6"))
    assert refusal(o.delete(f"{event.path}/players/{x.id}")) == "not_the_organiser"
    view = ok(event.remove(x), Tournament)
    assert (scores(view), view.players, view.status) == ({o.id: 1}, 1, Stage.FINISHED)
    assert (x.look(game.room).status, x.profile()["ratings"]["live"]) == (Status.FINISHED, 1500)
    assert (event.row(x).attendance, placings(x, x)) == (Attendance.REMOVED, [])
    assert refusal(event.ask(x, "join")) == "removed_from_tournament"


def test_chat_goes_off_in_finished_running_and_later_games(site):
    event = Event(site, SWISS, 4)
    games = event.start().games
    event.decide(games[0])

    def may_chat(games):
        return {event.user(game.x).look(game.room).may.chat for game in games}

    assert may_chat(games) == {True}
    assert ok(event.organiser.put(f"{event.path}/chat", open=False))["chat_open"] is False
    event.decide(games[1])
    games = event.start().games
    assert (len(games), may_chat(games)) == (4, {False})
    ok(event.organiser.put(f"{event.path}/chat", open=True))
    assert may_chat(games) == {True}


@pytest.mark.parametrize("terms", [SWISS, ARENA], ids=["swiss", "arena"])
def test_it_ends_early_and_runs_again_and_strangers_never_learn_its_link(site, terms):
    event = Event(site, terms, 4, size=10)
    done, running = event.start().games
    event.decide(done, done.x)
    winner, stranger = event.user(done.x), site.guest()
    assert refusal(event.ask(event.organiser, "again")) == "not_allowed"
    assert refusal(event.ask(winner, "end")) == "not_the_organiser"
    view = ok(event.ask(event.organiser, "end"), Tournament)
    assert (view.ending, view.ongoing, view.podium[0].user) == (Ending.ORGANISER, 0, done.x)
    state = winner.look(running.room)
    assert (state.status, state.result, state.settings.listed) == (Status.FINISHED, None, False)
    again, twice = (ok(event.ask(event.organiser, "again"))["id"] for _ in range(2))
    assert again == twice == event.view().again
    fresh = ok(winner.get(f"/tournaments/{again}"), Tournament)
    assert (fresh.status, fresh.size, fresh.starts_at, fresh.players) == (
        Stage.WAITING,
        10,
        None,
        0,
    )
    assert (ids(event.organiser, "mine"), ids(winner, "mine")) == ([again, event.id], [event.id])
    assert placings(event.user(done.o), winner) == [(event.id, 1)]
    assert placings(stranger, winner) == placings(site.stranger, winner) == [(None, 1)]
    for path in (
        "/tournaments",
        "/lobby",
        f"/users/{winner.name}",
        f"/games/{winner.look(done.room).game}",
    ):
        text = stranger.get(path).text
        assert not [secret for secret in (event.id, again, done.room) if secret in text]


def test_a_moderator_takes_one_off_the_lists_and_profiles(site):
    event = Event(site, SWISS, 2, listed=True)
    assert event.id in ids(site.stranger, "listed")
    event.decide(event.start().games[0])
    assert refusal(event.organiser.delete(f"{event.path}/listing")) == "moderator_needed"
    assert ok(moderator_of(site).delete(f"{event.path}/listing"))["ending"] == "moderator"
    assert event.id not in ids(site.stranger, "listed")
    assert placings(site.stranger, event.players[0]) == []
    assert refusal(event.ask(event.organiser, "again")) == "not_allowed"


def test_deleted_banned_and_renamed_people_leave_consistent_standings(site):
    event = Event(site, SWISS, 6, rounds=3)
    unstarted = Event(site, SWISS, 2, organiser=event.organiser)
    event.start()
    event.play_round()
    games = event.start().games[:3]
    before = scores(event.view())
    deleted, banned, renamed = (event.user(game.x) for game in games)
    (entered,) = ok(deleted.get("/me/export"), Export).tournaments.entered
    assert (entered.tournament, len(entered.games)) == (event.id, 2)
    assert len(ok(event.organiser.get("/me/export"), Export).tournaments.organised) == 2
    for user in (deleted, event.organiser):
        ok(user.post("/me/deletion"))
    ok(moderator_of(site).put(f"/bans/{banned.id}"))
    name = unique("renamed")
    ok(renamed.post("/accounts", name=name, password=PASSWORD))
    view = event.view()
    for game in games[:2]:
        before[game.o.id] += 1
    del before[banned.id]
    assert (scores(view), view.players, view.ongoing) == (before, 5, 1)
    assert [game.x.name for game in view.games[:3]] == [None, banned.name, name]
    assert (view.organiser.name, unstarted.view().status) == (None, Stage.FINISHED)
    assert deleted.name not in site.everything_stored()
    event.play_round()
    site.server.skip(ROUND_BREAK)
    event.until(lambda view: view.round == 3)
    seated = frozenset().union(*map(pair_of, event.in_play()))
    assert (len(seated), seated & {deleted.id, banned.id}) == (4, set())


@on_one_database
def test_results_download_as_csv(site):
    names = [unique('=HYPERLINK("x","y")'), unique('ສົມ, "Trần"')]
    event = Event(site, SWISS, [site.guest(name) for name in names])
    game = event.start().games[0]
    event.play_round()

    def rows(file, **query):
        answer = site.stranger.get(f"{event.path}/{file}", **query)
        assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
        assert answer.content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(StringIO(answer.content.decode("utf-8-sig"))))

    assert rows("standings.csv", lang="de")[0][:3] == ["#", "Name", "Punkte"]
    assert rows("games.csv", lang="de")[0] == ["Runde", "X", "O", "Ergebnis", ""]
    assert rows("standings.csv") == [
        ["rank", "name", "score", "buchholz", "sonneborn_berger", "played", "wins"],
        ["1", f"'{names[0]}", "1", "0", "0", "1", "1"],
        ["2", names[1], "0", "1", "0", "1", "0"],
    ]
    result = "x" if game.x.name == names[0] else "o"
    assert rows("games.csv")[1:] == [["1", as_text(game.x), as_text(game.o), result, ""]]


def test_no_name_becomes_a_formula_or_a_value():
    for name in (
        "=1+1",
        "+84",
        "-1",
        "@a",
        "007",
        "1e5",
        "1/2",
        "$5",
        "TRUE",
        "May 5",
        "＝1",
        "໑໒",
    ):
        assert as_text(Person("", name)) == f"'{name}"
    for name in ("May", "Mai 5", "Nguyễn", "ສົມ"):
        assert as_text(Person("", name)) == name
    assert as_text(Person("", "a;=1+1")) == "a;'=1+1"
