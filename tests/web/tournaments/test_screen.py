import csv
from datetime import datetime, timedelta

import pytest

from backend.wire.tournaments import STANDINGS_PAGE, Attendance, Kind, Stage, Tournament
from engine.openings.rule import Opening
from tests.backend.clients import Site, ok
from tests.backend.tournaments.events import ARENA, SWISS, Event
from tests.names import unique
from tests.server import Server
from web.py.shell.events import TournamentFinished
from web.py.tournaments.card import TournamentsCard


def route(event):
    return f"tournament/{event.id}"


def made(site, tab):
    tab.until(lambda: tab.address.startswith("tournament/"))
    return ok(site.stranger.get(f"/tournaments/{tab.address.partition('/')[2]}"), Tournament)


def finishes_told(tab):
    told = []
    tab.app.on_player_event.append(
        lambda event: isinstance(event, TournamentFinished) and told.append(event)
    )
    return told


def test_a_stranger_sets_one_up_with_the_defaults_and_gets_a_code_to_show(site, open_tab):
    tab = open_tab("tournaments").sees("Create a tournament")
    assert "#/tournaments/new" in tab.links("page")
    tab.go("tournaments/new").submit("create-tournament").submit("nickname", name=unique())
    new = made(site, tab)
    assert (new.name, new.kind, new.rounds) == ("Caro tournament", Kind.SWISS, 5)
    assert (new.opening, new.rated, new.listed) == (Opening.BALANCED, False, False)
    assert new.starts_at is None
    tab.sees("Scan to join").sees("At least two players are needed.")
    assert f'value="{site.server.url}/tournament/{new.id}?lang=en' in tab.markup("lead")
    assert "start-round" not in {each["data-action"] for each in tab.controls()}
    tab.go("tournaments").sees("Caro tournament")


def test_every_choice_reaches_the_server_and_a_bad_time_loses_none(site, open_tab):
    tab = open_tab("tournaments/new", user=site.account())
    choices = {"kind": "arena", "length": 45, "clock": "30", "size": 10, "opening": "swap2"}
    for name, value in (choices | {"rated": True, "listed": True, "scheduled": True}).items():
        tab.press(f"tournament-{name}", value)

    def send(starts):
        fields = {"name": "<b>Club</b>", "starts": starts}
        return tab.do(lambda: tab.document.listener.submit("create-tournament", fields))

    for bad in ("", "2001-01-01T10:00", "0001-01-01T00:00", "99999-01-01T10:00"):
        send(bad).sees("The start time is in the past", "notice").do(
            lambda: tab.app.overlays.toast("")
        )
    start = (datetime.now() + timedelta(hours=2)).replace(second=0, microsecond=0)
    new = made(site, send(start.isoformat(timespec="minutes")))
    assert (new.kind, new.minutes, new.rounds, new.size) == (Kind.ARENA, 45, None, 10)
    assert (new.clock.per_move, new.opening) == (30, Opening.SWAP2)
    assert (new.rated, new.listed, new.starts_at) == (True, True, start.timestamp())
    tab.sees("<b>Club</b>", "event").sees("Starts in 1:59:")
    assert "<b>Club" not in tab.markup()


def test_a_newcomer_joins_with_a_nickname_and_is_taken_to_the_board_once(site, open_tab):
    event = Event(site, SWISS, 1)
    tab = open_tab(f"tournament/{event.id}&zarsrc=30").sees("Class 5").sees("A win is 1 point")
    tab.submit("join-tournament", name=event.players[0].name).sees("is taken")
    tab.submit("join-tournament", name=unique()).sees("You are in!").sees("2 players")
    assert "is taken" not in tab.text()
    tab.until(lambda: getattr(tab.browser.room.wake_lock, "is_held", False))
    (game,) = event.start().games
    tab.until(lambda: tab.address == f"room/{game.room}")
    tab.sees("move", "status").go(route(event)).sees("Back to the game")
    reloaded = open_tab(route(event), storage=tab.browser.storage).sees("Back to the game")
    assert tab.address == reloaded.address == route(event)


def test_someone_who_arrives_after_the_pairing_is_taken_to_the_board(site, open_tab):
    event = Event(site, SWISS, 2)
    event.start()
    (game,) = event.in_play()
    tab = open_tab(route(event), user=event.players[0])
    tab.until(lambda: tab.address == f"room/{game.room}")


def test_a_player_who_watches_a_game_while_waiting_is_taken_to_their_own(site, open_tab):
    event = Event(site, SWISS, 3)
    first = event.start()
    watcher, gone = (open_tab(route(event), user=event.user(first.bye)) for _ in range(2))
    for tab in (watcher, gone):
        tab.sees("no opponent").go(f"room/{first.games[0].room}").sees("X to move")
    gone.go("rules")
    event.play_round()
    event.start()
    watcher.until(lambda: watcher.address == f"room/{event.row(first.bye).room}")
    assert gone.sees("Your game has started.", "notice").address == "rules"


def test_a_rated_tournament_asks_a_newcomer_for_an_account(site, open_tab):
    event = Event(site, SWISS, organiser=site.account(), rated=True)
    tab = open_tab(route(event)).sees("need an account").press("join-tournament")
    tab.submit("register", name=unique(), password="five in a row").press("go-on")
    tab.sees("You are in!")


def test_a_player_with_a_bye_is_told_what_is_awaited_and_can_pause_and_leave(site, open_tab):
    event = Event(site, SWISS, 3)
    event.start()
    me = event.user(event.view().bye)
    tab = open_tab(route(event), user=me).sees("no opponent this round").sees("Round 1 of 3")
    tab.sees("Waiting for 1 game to end")
    tab.press("pause-tournament").sees("You are taking a break.").press("join-tournament")
    tab.press("withdraw").press("close")
    assert event.view(me).me.attendance is Attendance.ACTIVE
    tab.press("withdraw").press("confirm-withdrawal").sees("You have left this tournament.")
    tab.press("join-tournament")
    event.play_round()
    tab.sees("Next round in 0:")


def test_the_organiser_runs_it_from_start_to_files_and_again(site, open_tab):
    event = Event(site, SWISS, 3)
    tab = open_tab(route(event), user=event.organiser).press("start-round")
    (game,) = event.in_play()
    tab.press("tournament-chat", False)
    assert not event.view().chat_open
    event.decide(game, game.x)
    tab.sees("1–0").press("correct-result").press("set-result", "o").sees("Corrected").sees("0–1")
    tab.press("tournament-player", game.x.id).sees("Buchholz", "dialog").press("remove-player")
    tab.sees("cannot join again").press("confirm-remove-player")
    open_tab(route(event), user=event.user(game.x)).sees("The organiser has removed you")
    tab.press("start-round").sees("Round 2 of 3", "event").press("show-round", 1).sees("0–1")
    tab.press("end-tournament")
    assert event.view().status is Stage.PLAYING
    tab.press("confirm-end-tournament").sees("It was ended early.")
    tab.press("download-csv", "standings").press("download-csv", "games")
    saved = tab.browser.device.saved
    assert saved.keys() == {"Class 5 - standings.csv", "Class 5 - games.csv"}
    text = saved["Class 5 - standings.csv"]
    assert text.startswith("\ufeff")
    assert any(game.o.name in row for row in csv.reader(text.splitlines()))
    again = made(site, tab.press("run-again"))
    assert (again.id, again.status) == (event.view().again, Stage.WAITING)
    assert f"#/tournament/{again.id}" in open_tab(route(event)).sees("Next tournament").links()


def test_a_players_own_row_is_on_every_page(site, open_tab):
    event = Event(site, SWISS, STANDINGS_PAGE + 1)
    first = event.view().standings[0].user
    tab = open_tab(route(event), user=event.user(first)).sees("1 / 2")
    assert tab.markup("tables").count("data-player") == STANDINGS_PAGE
    tab.press("standings-page", 2).sees("2 / 2").sees(first.name, "tables")
    assert tab.markup("tables").count("data-player") == 2


def test_a_page_that_lost_its_connection_says_so_and_catches_up(site, open_tab):
    event = Event(site, SWISS, 2)
    tab = open_tab(route(event), user=event.players[0]).sees("You are in!")
    tab.do(tab.browser.network.cut).sees("Reconnecting…")
    (game,) = event.start().games
    tab.browser.network.is_cut = False
    tab.do(lambda: tab.browser.fire("online")).until(lambda: tab.address == f"room/{game.room}")


def test_a_page_that_never_had_a_connection_says_to_check_it(site, open_tab):
    event = Event(site, SWISS, 2)
    tab = open_tab("learn")
    tab.do(tab.browser.network.cut).go(route(event)).sees("Check your connection")


def test_a_finish_counts_for_one_who_sees_it_and_for_one_who_comes_back_later(site, open_tab):
    event = Event(site, SWISS, 2, rounds=1)
    event.start()
    (game,) = event.in_play()
    event.decide(game, game.x)
    winner, loser = (open_tab(user=event.user(each)) for each in (game.x, game.o))
    seen, later = finishes_told(winner), finishes_told(loser)
    winner.go(route(event)).sees("Your place: 1 of 2")
    assert seen == [TournamentFinished(event.id, 1, 2, 1)]
    loser.go("tournaments").sees("Class 5")
    assert later == [TournamentFinished(event.id, 2, 2, 1)]


def test_the_lobbys_card_has_my_own_and_the_listed_ones(site, open_tab):
    mine, hidden = Event(site, SWISS, 1, name=unique()), Event(site, SWISS, name=unique())
    listed = Event(site, ARENA, 2, name=unique(), listed=True)
    listed.start()
    tab = open_tab(user=mine.players[0])
    card = TournamentsCard(tab.app)
    tab.do(card.enter).until(lambda: mine.id in str(card.view()))
    assert listed.id in str(card.view())
    assert hidden.id not in str(card.view())
    ok(listed.ask(listed.organiser, "end"))


def test_a_wrong_link_says_so(site, open_tab):
    open_tab("tournament/nothing").sees("There is no such tournament.")


class TestWithTimePassing:
    @pytest.fixture
    def site(self, tmp_path):
        server = Server(tmp_path / "data", time_travel=True, CARO_RATE_LIMITS="off")
        with server, Site(server) as site:
            yield site

    def test_one_who_missed_a_game_is_told_how_to_return(self, site, open_tab):
        event = Event(site, ARENA, 2)
        event.start()
        (game,) = event.in_play()
        site.server.skip(300)
        tab = open_tab(route(event)).sees("Missed")
        assert tab.text("event").count("left") == 1
        tab = open_tab(route(event), user=event.user(game.x)).sees("You missed a game")
        tab.press("join-tournament")
        tab.until(lambda: "Looking for an opponent" in tab.text() or "room/" in tab.address)
