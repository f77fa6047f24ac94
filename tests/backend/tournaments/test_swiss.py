from collections import Counter

from backend.rooms.first_move import WITHIN
from backend.wire.tournaments import (
    ROUND_BREAK,
    WAITS_FOR_PLAYERS,
    WAITS_FOR_RETURN,
    WAITS_FOR_START,
    Attendance,
    Ending,
    Stage,
)
from engine.rules import Outcome
from tests.backend.clients import ok, refusal, together
from tests.backend.tournaments.events import SWISS, Event, pair_of, scores


def test_five_guests_play_to_a_podium_with_no_socket_and_no_help(site):
    event = Event(site, SWISS, 5, rounds=5)
    assert (event.view().status, event.view().round, event.view().players) == (Stage.WAITING, 0, 5)
    event.start()
    byes = []
    for number in range(1, 6):
        view = event.until(lambda view, number=number: view.round == number)
        byes.append(view.bye.id)
        assert (view.ongoing, view.next_round_at, view.podium) == (2, None, ())
        assert event.row(view.games[0].x).room == view.games[0].room
        event.play_round()
        site.server.skip(ROUND_BREAK)
    view, ids = event.view(), [player.id for player in event.players]
    assert (view.status, view.ending, view.round) == (Stage.FINISHED, Ending.COMPLETED, 5)
    assert list(scores(view).items()) == list(zip(ids, [5, 4, 3, 2, 1], strict=True))
    assert [(row.rank, row.user.id) for row in view.podium] == list(enumerate(ids[:3], 1))
    assert (view.standings[0].buchholz, view.standings[1].sonneborn_berger) == (10, 6)
    assert sorted(byes) == sorted(ids)
    assert len(set(map(pair_of, view.games))) == view.games_count == 10
    second = event.view(round=2)
    assert ([game.round for game in second.games], second.bye.id) == ([2, 2], byes[1])
    assert refusal(event.ask(event.organiser, "rounds")) == "tournament_over"
    assert refusal(event.ask(site.guest(), "join")) == "tournament_over"


def test_only_the_organiser_starts_a_round_and_many_taps_start_one(site):
    event = Event(site, SWISS, 1)
    assert refusal(event.ask(event.organiser, "rounds")) == "too_few_players"
    for _ in range(3):
        event.join(site.guest())
    assert refusal(event.ask(event.players[0], "rounds")) == "not_the_organiser"
    for number in (1, 2):
        answers = together(*[lambda: event.ask(event.organiser, "rounds")] * 4)
        assert Counter(one.json().get("error") for one in answers) == {None: 1, "round_not_over": 3}
        assert (event.view().round, event.view().games_count) == (number, 2 * number)
        event.play_round()
        assert event.view().next_round_at


def test_players_join_late_pause_come_back_and_withdraw(site):
    event = Event(site, SWISS, 4, rounds=4)
    gone, paused, *others = event.players
    never = event.join(site.guest())
    assert ok(event.ask(never, "withdraw"))["me"] is None
    assert event.start().players == 4
    late = event.join(site.guest())
    ok(event.ask(paused, "pause"))
    assert event.view().ongoing == 2
    room = event.row(gone).room
    ok(event.ask(gone, "withdraw"))
    left = next(game for game in event.view().games if game.room == room)
    assert (left.playing, left.forfeit, event.row(gone).score) == (False, True, 0)
    event.play_round()
    view = event.start()
    assert {view.bye.id, *pair_of(view.games[0])} == {one.id for one in (late, *others)}
    assert event.row(gone).attendance is Attendance.WITHDRAWN
    event.join(paused)
    event.play_round()
    assert (event.start().ongoing, bool(event.row(paused).room)) == (2, True)
    assert refusal(event.ask(site.guest(), "pause")) == "not_a_player"


def test_a_no_show_forfeits_unrated_and_is_paused(site):
    event = Event(site, SWISS, 4, rated=True)
    assert refusal(event.ask(site.guest(), "join")) == "account_needed"
    missed, played = event.start().games
    event.decide(played, played.x)
    site.server.skip(WITHIN + 5)
    view = event.until(lambda view: not view.ongoing)
    assert (view.games[0].result, view.games[0].forfeit) == (Outcome("o"), True)
    assert (event.row(missed.o).score, event.row(missed.o).played) == (1, 0)
    assert event.row(missed.x).attendance is Attendance.ABSENT
    ratings = [event.user(one).profile()["ratings"]["live"] for one in (missed.o, played.x)]
    assert ratings == [1500, 1520]
    assert (event.start().active, event.row(missed.x).room) == (3, None)


def test_when_nobody_comes_it_ends_by_itself(site):
    event = Event(site, SWISS, 8, rounds=20)
    event.start()

    def is_over(view):
        site.server.skip(WAITS_FOR_RETURN / 4)
        return view.status is Stage.FINISHED

    view = event.until(is_over)
    assert view.ending is Ending.TOO_FEW_PLAYERS
    assert max(scores(view).values()) == view.round == 2


def test_two_players_meet_again_with_the_sides_changed_until_one_leaves(site):
    event = Event(site, SWISS, 2, rounds=5)
    first = event.start().games[0]
    event.decide(first)
    second = event.start().games[0]
    assert (second.x, second.o) == (first.o, first.x)
    ok(event.ask(event.user(second.x), "withdraw"))
    site.server.skip(ROUND_BREAK)
    assert scores(event.finished()) == {second.o.id: 1.5, second.x.id: 0.5}


def test_swap2_is_scored_by_person_and_the_opener_alternates(site):
    event = Event(site, SWISS, 2, opening="swap2")
    game = event.start().games[0]
    opener, chooser = event.user(game.x), event.user(game.o)
    for ply, point in enumerate(["h8", "h9", "j8"]):
        ok(opener.move(game.room, ply, point))
    ok(chooser.act(game.room, "take_x"))
    ok(opener.act(game.room, "resign"))
    view = event.view()
    assert (view.games[0].x.id, view.games[0].result) == (chooser.id, Outcome("x"))
    assert scores(view) == {chooser.id: 1, opener.id: 0}
    assert event.start().games[0].x.id == chooser.id


def test_those_who_block_each_other_meet_last_and_cannot_chat(site):
    event = Event(site, SWISS, 4)
    one, other, *_ = event.players
    ok(one.ignore(other, "block"))
    for _ in range(2):
        assert {one.id, other.id} not in map(pair_of, event.start().games)
        event.play_round()
    event.start()
    state = one.look(event.row(one).room)
    assert (bool(state.seat_of(other.id)), state.may.chat) == (True, False)


def test_it_starts_at_its_time_and_those_that_never_start_expire(own_site):
    site, soon = own_site, own_site.server.now + 600
    timed, lonely = (Event(site, SWISS, count, starts_at=soon) for count in (2, 1))
    forgotten = Event(site, SWISS, 2)
    site.server.skip(600)
    timed.until(lambda view: view.ongoing == 1)
    assert lonely.view().status is Stage.WAITING
    site.server.skip(WAITS_FOR_PLAYERS)
    assert (lonely.finished().ending, lonely.view().podium) == (Ending.TOO_FEW_PLAYERS, ())
    assert forgotten.view().status is Stage.WAITING
    site.server.skip(WAITS_FOR_START)
    assert forgotten.finished().round == 0
    # Clean-up runs when the server starts.
    site.server.stop()
    site.server.skip(400 * 86400)
    site.server.start()
    view = timed.until(lambda view: not any(row.user.name for row in view.standings))
    assert (view.games_count, sum(scores(view).values()), view.organiser.name) == (1, 1, None)
    assert refusal(site.stranger.get(forgotten.path)) == "no_such_tournament"
    assert site.server.log == ""


def test_all_who_share_a_medal_are_on_the_podium(site):
    event = Event(site, SWISS, 8, rounds=1)
    event.start()
    event.play_round()
    assert [(row.rank, row.score) for row in event.finished().podium] == [(1, 1)] * 4
