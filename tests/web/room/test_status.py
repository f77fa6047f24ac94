import re
from itertools import product

import htpy as h
import pytest
from markupsafe import Markup
from msgspec.structs import replace

from backend.wire.clocks import Clocks, TimeControl
from backend.wire.rights import rights
from backend.wire.rooms import Action, Cooldown, FirstMove, Offer, Reason, Settings, Status
from engine.openings.rule import Opening
from engine.openings.swap2 import Choice
from engine.rules import Outcome, Point, Side
from tests.web.rooms import O, X, session_in, state_of
from web.py.room.seats import seats
from web.py.room.status import offer_from, status

TIMED = Settings(side="x", clock=TimeControl(seconds=60))
WON = {"status": Status.FINISHED, "result": Outcome.X, "reason": Reason.RESIGNED}


def markup(state, now=0, room_session=None, note=None):
    return str(h.fragment[status(room_session or session_in(state), state, now, note)])


def words(state, now=0, room_session=None):
    return re.sub("[\u2068\u2069]", "", Markup(markup(state, now, room_session)).striptags())


def opponent(**changes):
    mine, theirs = state_of(X.id).seats
    return (mine, replace(theirs, **changes))


@pytest.mark.parametrize(("draw", "takeback"), list(product([None, *Side], repeat=2)))
def test_every_offer_has_its_own_buttons_and_none_hides_the_claim(draw, takeback):
    made = ((Action.DRAW, draw), (Action.TAKEBACK, takeback))
    offers = tuple(Offer(action, by) for action, by in made if by)
    page = markup(state_of(X.id, "h8 i9", offers=offers, seats=opponent(away_since=0)), 61)
    rows = re.findall(r'data-offer="(.*?)"(.*?)</div>', page)
    assert {offer_from(key): re.findall('value="(.*?)"', row) for key, row in rows} == {
        offer: ["decline"] if offer.by is Side.X else [offer.action.value, "decline"]
        for offer in offers
    }
    assert "Claim the win" in page


@pytest.mark.parametrize("by", Side)
def test_a_rematch_offer_leaves_the_ending_on_show(by):
    page = markup(state_of(X.id, "h8 i9", offers=(Offer(Action.REMATCH, by),), **WON))
    assert all(part in page for part in ("You win!", "Oanh\u2069 resigned.", "data-offer"))
    assert page.count('value="rematch"') == (by is Side.O)


@pytest.mark.parametrize("reason", [Reason.LINE, Reason.RESIGNED, Reason.TIME])
def test_no_note_follows_an_ending(reason):
    assert "a note" in markup(state_of(X.id, "h8"), note="a note")
    assert "a note" not in markup(state_of(X.id, "h8", **WON | {"reason": reason}), note="a note")


def test_only_the_one_who_must_wait_to_offer_again_is_told_how_long():
    waits = (Cooldown(Offer(Action.DRAW, Side.X), 8), Cooldown(Offer(Action.TAKEBACK, Side.X), 3))
    mine = words(state_of(X.id, "h8 i9", cooldowns=waits))
    assert "a draw again" not in mine
    assert "take back again in 1 move." in mine
    assert "again" not in words(state_of(O.id, "h8 i9", cooldowns=waits))
    later = words(state_of(X.id, "h8 i9 j10", cooldowns=waits))
    assert "a draw again in 5 moves." in later
    assert "take back" not in later

    state = state_of(X.id, "h8 i9", **WON)
    state = replace(state, may=replace(state.may, actions={Action.REMATCH: 30}))
    assert "a rematch again in 0:20." in words(state, 10)
    assert ['value="rematch"' in markup(state, now) for now in (10, 30)] == [False, True]


@pytest.mark.parametrize(
    ("viewer", "wait", "text"),
    [
        (X.id, FirstMove(0, 60), "Make your first move within 0:50"),
        (O.id, FirstMove(0, 60), "If Xai does not move within 0:50"),
        (O.id, FirstMove(0, 300, away=True), "Xai is away. If they do not move within 4:50"),
        (None, FirstMove(0, 60), "If Xai does not move within 0:50"),
    ],
)
def test_everyone_is_told_whose_first_move_is_awaited(viewer, wait, text):
    assert text in words(state_of(viewer, "", TIMED, first_move=wait), 10)


def test_an_untimed_game_says_that_the_opponent_is_away():
    assert "Oanh is away." in words(state_of(X.id, seats=opponent(away_since=0)), 10)
    assert "away" not in words(state_of(X.id), 10)


def test_an_abort_names_the_one_whose_move_never_came_and_a_draw_on_time_says_why():
    aborted = {"status": Status.FINISHED, "reason": Reason.ABORTED}
    late = state_of(X.id, "h8", TIMED, first_move=FirstMove(0, 60), **aborted)
    assert "Oanh made no first move" in words(late)
    assert "aborted before it began" in words(state_of(X.id, **aborted))
    drawn = WON | {"result": Outcome.DRAW, "reason": Reason.TIME}
    assert "no room left for a winning line" in words(state_of(X.id, "h8", **drawn))


def clock_of_x(room_session, now):
    page = str(h.fragment[seats(room_session, room_session.state, now)])
    classes, inside = re.search(r'<time(?: class="(.*?)")? .*?>(.*?)</time>', page).groups()
    return Markup(inside).striptags(), classes


def test_a_paused_clock_stands_still_and_says_why():
    state = state_of(X.id, "h8 i9", TIMED, clocks=Clocks(40, 60, Side.X, 0, paused_until=30))
    assert "the clock is paused for up to 0:20" in words(state, 10)
    assert clock_of_x(session_in(state), 10) == ("0:40", "paused")
    assert "paused" not in words(state, 35)
    assert clock_of_x(session_in(state), 35) == ("0:35", None)


def test_a_clock_reaches_zero_only_on_the_servers_word():
    state = state_of(X.id, "h8 i9", TIMED, clocks=Clocks(8, 60, Side.X, 0))
    room_session = session_in(state)
    assert clock_of_x(room_session, 20) == ("0:01", "low")
    room_session.play(Point.parse("a1"), 3)
    assert clock_of_x(room_session, 20) == ("0:05", "low")
    room_session.set_time(2, 2)
    room_session.connected = False
    assert clock_of_x(room_session, 20) == ("0:06", "unsure")
    flagged = replace(state, status=Status.FINISHED, clocks=Clocks(0, 60, None, 8))
    assert clock_of_x(session_in(flagged), 20) == ("0:00", "low")


@pytest.mark.parametrize(
    ("viewer", "text"),
    [
        (None, "You are signed out."),
        ("someone else", "You are no longer signed in as Xai."),
        (O.id, "Your opponent's move"),
    ],
)
def test_a_player_never_becomes_a_spectator_unawares(viewer, text):
    room_session = session_in(state_of(viewer))
    room_session.last_player = X.id
    assert text in words(room_session.state, room_session=room_session)


def test_a_deleted_opponents_seat_opens_no_menu():
    gone = state_of(X.id, seats=opponent(user=replace(state_of(X.id).seats[1].user, name=None)))
    page = str(h.fragment[seats(session_in(gone), gone, 0)])
    assert re.findall('value="(\\w+)"[^>]* disabled', page) == [X.id, O.id]
    watched = state_of(None, seats=gone.seats)
    page = str(h.fragment[seats(session_in(watched), watched, 0)])
    assert re.findall('value="(\\w+)"[^>]* disabled', page) == [O.id]


SWAP2 = replace(TIMED, opening=Opening.SWAP2)


def in_swap2(viewer, stones, *choices, **changes):
    moves = ("h8", "h9", "a1", "a2", "o1")[:stones]
    state = replace(state_of(viewer, "", SWAP2, **changes), moves=moves, choices=choices)
    return replace(state, may=rights(state, viewer))


@pytest.mark.parametrize(
    ("stones", "choices", "actor", "own", "other", "buttons"),
    [
        (1, (), X, "Place X, O and X.", "Xai is placing three", []),
        (3, (), O, "Take a side, or add", "Oanh is choosing", ["take_x", "take_o", "place_two"]),
        (4, (Choice.PLACE_TWO,), O, "Place O and X.", "Oanh is adding two", []),
        (5, (Choice.PLACE_TWO,), X, "Take a side. O", "Xai is choosing", ["take_x", "take_o"]),
    ],
)
def test_swap2_guides_everyone_and_gives_nobody_a_side(stones, choices, actor, own, other, buttons):
    for viewer in (X.id, O.id, None):
        state, is_actor = in_swap2(viewer, stones, *choices), viewer == actor.id
        text = words(state, 10)
        assert (own if is_actor else other) in text
        assert ("0:50" in text, "Your move" in text, "to move" in text) == (True, is_actor, False)
        assert re.findall('value="(.*?)"', markup(state)) == (buttons if is_actor else [])
        page = str(h.fragment[seats(session_in(state), state, 0)])
        assert "stone" not in page
        assert re.findall('value="(\\w+)"[^>]*to-move', page) == [actor.id]


def test_whoever_places_swap2s_stones_is_shown_which_is_next():
    def shown(*position):
        return re.findall('class="stone (.)"', markup(in_swap2(*position)))

    assert [shown(X.id, stones) for stones in range(4)] == [["x"], ["o"], ["x"], []]
    assert [shown(O.id, stones, Choice.PLACE_TWO) for stones in (3, 4, 5)] == [["o"], ["x"], []]
    assert shown(O.id, 1) == shown(O.id, 3) == shown(None, 1) == []


@pytest.mark.parametrize(
    ("choices", "text"), [((), "is choosing a side."), ((Choice.TAKE_O,), "You play X.")]
)
def test_the_way_to_the_next_game_stands_beside_the_news_of_swap2(choices, text):
    state = in_swap2(X.id, 3, *choices, first_move=None)
    page = str(h.fragment[status(session_in(state), state, 0, None, h.p["onward"])])
    assert all(part in page for part in (text, "onward", 'class="title crowded"'))


def test_a_tournament_never_speaks_of_aborting():
    for viewer in (X.id, O.id, None):
        assert "abort" not in words(state_of(viewer, "", TIMED, tournament="cup"))
    aborted = {"status": Status.FINISHED, "reason": Reason.ABORTED, "tournament": "cup"}
    assert "Oanh did not move in time." in words(state_of(X.id, absent=Side.O, **aborted))
    assert "The organiser ended this game." in words(state_of(X.id, **aborted))
