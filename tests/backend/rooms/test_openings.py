"""Balanced openings and Swap2 on a real server."""

import pytest

from backend.wire.clocks import DAYS
from backend.wire.profiles import FinishedGame
from backend.wire.rooms import Status
from engine.rules import Side
from tests.backend.clients import ok, on_one_database, refusal

THREE = ["h8", "h9", "a1"]
SLOW = {"days": DAYS[0]}
# All that a page could decode before there were openings.
OLD_ACTIONS = {"resign", "abort", "claim", "draw", "takeback", "rematch", "decline", "close"}


def filed(game):
    return ok(game.host.get(f"/games/{game.state.game}"), FinishedGame)


def free_points(game, count):
    return [point for point in ("a1", "a15", "o1", "o15", "a8") if point not in game.state.moves][
        :count
    ]


def test_a_spectator_follows_swap2_and_the_archive_has_the_final_sides(site):
    game = site.game(rated=True, opening="swap2", clock={"seconds": 600})
    opener, chooser = game.players
    watcher = site.guest().enter(game.room)
    absent = watcher.state
    game.play(*THREE)
    assert refusal(chooser.move(game.room, 3, "b2")) == "choice_needed"
    assert refusal(opener.move(game.room, 3, "b2")) == "wrong_turn"
    assert refusal(opener.act(game.room, "take_x")) == "not_allowed"
    game.choose("place_two").play("b2", "c3")
    assert refusal(opener.act(game.room, "place_two")) == "not_allowed"
    game.choose("take_o").play("d4")
    ok(opener.move(game.room, 2, THREE[2]))
    ok(opener.act(game.room, "resign"))

    for socket in (watcher, site.stranger.enter(game.room, absent)):
        state = socket.until(lambda state: state.result)
        assert (state.moves, state.seat_on(Side.X).user.id) == (game.state.moves, chooser.id)
    stored = filed(game)
    assert (stored.opening.value, stored.opening_stones, stored.result.value) == ("swap2", 5, "x")
    assert [(part.user.id, part.rating_change) for part in (stored.x, stored.o)] == [
        (chooser.id, 20),
        (opener.id, -20),
    ]


@on_one_database
def test_a_game_counts_only_once_both_have_played(site):
    def change_after_resigning(game):
        ok(game.host.act(game.room, "resign"))
        return filed(game).x.rating_change

    assert change_after_resigning(site.game(rated=True, opening="swap2", moves=THREE)) is None
    taken = site.game(rated=True, opening="swap2", moves=THREE).choose("take_x")
    assert change_after_resigning(taken)
    for count in (0, 1, 2):
        game = site.game(rated=True, opening="balanced")
        dealt = len(game.state.moves)
        assert bool(change_after_resigning(game.play(*free_points(game, count)))) == (count == 2)
        assert filed(game).opening_stones == dealt > 0


@on_one_database
def test_dealt_stones_arrive_in_one_event_and_come_again_in_the_rematch(site):
    host, guest = site.guest(), site.guest()
    room = host.open_room(side="x", opening="balanced")
    socket = host.enter(room)
    dealt = tuple(ok(guest.join(room))["moves"])
    assert socket.until(lambda state: state.game).moves == dealt
    assert refusal(host.move(room, 0, dealt[0])) in ("wrong_ply", "wrong_turn")
    for user, action in [(host, "abort"), (host, "rematch"), (guest, "rematch")]:
        ok(user.act(room, action))
    state = socket.until(lambda state: state.may.side is Side.O)
    assert (state.moves, state.status) == (dealt, Status.PLAYING)
    deals = {site.game(host, guest, opening="balanced").state.moves for _ in range(20)}
    assert len(deals) > 1


@on_one_database
def test_by_post_each_step_is_told_to_whoever_is_waited_for(site):
    game = site.game(opening="swap2", clock=SLOW)
    opener, chooser = game.players

    def awaited():
        told = [user for user in (opener, chooser) if ("your_move", game.room) in user.notices()]
        listed = [
            user
            for user in (opener, chooser)
            if user.home().until(lambda home: home.rooms).rooms[0].my_move
        ]
        return told, listed

    game.play(*THREE[:2])
    assert awaited() == ([], [opener])
    game.play(THREE[2])
    assert awaited() == ([chooser], [chooser])
    plan = {"ply": 3, "lines": [["b2", "c3"]]}
    assert refusal(opener.put(f"/rooms/{game.room}/plan", **plan)) == "choice_needed"
    game.choose("take_x")
    assert awaited() == ([opener], [opener])
    ok(chooser.put(f"/rooms/{game.room}/plan", **plan))
    assert game.play("b2").state.moves[3:] == ("b2", "c3")


@on_one_database
def test_a_vacation_stops_the_clock_of_its_owner_whatever_the_stone_or_side(site):
    game = site.game(opening="swap2", clock=SLOW)
    ok(game.host.put("/me/vacation"))
    assert game.play(THREE[0]).state.clocks.paused_until
    assert not game.play(*THREE[1:]).state.clocks.paused_until
    assert game.choose("take_x").state.clocks.paused_until
    assert not game.play("b2").state.clocks.paused_until


@on_one_database
@pytest.mark.parametrize("opening", ["free", "balanced", "swap2"])
def test_only_a_page_that_knows_openings_can_read_the_offer_of_such_a_seat(site, opening):
    def is_readable(user, room):
        return ok(user.get(f"/rooms/{room}"))["may"]["actions"].keys() <= OLD_ACTIONS

    host, guest = site.guest(), site.guest()
    link = host.open_room(opening=opening)
    challenge = host.open_room(opening=opening, opponent=guest.name)
    readers = [(site.stranger, link), (guest, link), (host, link), (guest, challenge)]
    assert {is_readable(*each) for each in readers} == {opening == "free"}
    assert refusal(guest.act(link, "close")) == "not_a_player"
    assert refusal(site.guest().act(challenge, "join")) == "not_a_player"
    taken = guest.join(link) if opening == "free" else guest.act(link, "join")
    assert ok(taken)["status"] == ok(guest.join(challenge))["status"] == "playing"
    assert is_readable(guest, link) == (opening == "free")
    assert is_readable(site.stranger, link)


@on_one_database
def test_an_unknown_opening_is_refused(site):
    assert refusal(site.guest().post("/rooms", opening="swap3")) == "malformed"
