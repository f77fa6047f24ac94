import pytest

from backend.errors import RefusedError
from backend.rooms import offers, play, seating
from backend.wire.accounts import Person
from backend.wire.rights import rights
from backend.wire.rooms import Action, Offer, Reason
from engine.rules import Side
from tests.backend.rooms.records import acted, moved, playing

X, O = Person("x", "x"), Person("o", "o")  # noqa: E741
DRAW, TAKEBACK = Offer(Action.DRAW, Side.X), Offer(Action.TAKEBACK, Side.X)


def may(record, user, action, now=0):
    return rights(record.room, user).allows(Action(action), now)


@pytest.mark.parametrize("action", ["draw", "takeback"])
@pytest.mark.parametrize("ending", ["o decline", "x decline", "o moves"])
def test_an_offer_that_is_not_taken_waits_some_moves(action, ending):
    record = acted(playing("h8 h9 h10"), f"x {action}")
    record = moved(record, "h11", 0) if ending == "o moves" else acted(record, ending)
    assert may(record, "o", action)
    for ply in range(offers.COOLDOWN_PLIES):
        with pytest.raises(RefusedError, match="not_allowed"):
            acted(record, f"x {action}")
        record = moved(record, f"a{2 * ply + 1}", 0)
    assert may(record, "x", action)


def test_a_player_who_must_wait_can_still_accept():
    record = acted(playing("h8 h9"), "x draw", "o decline", "o draw", "x draw")
    assert record.room.reason is Reason.AGREED


def test_a_declined_rematch_waits_a_minute_and_a_new_game_starts_afresh():
    record = acted(playing("h8 h9"), "x draw", "o decline", "x resign", "x rematch", "o decline")
    assert (may(record, "x", "rematch", 59), may(record, "x", "rematch", 60)) == (False, True)
    assert acted(record, "o rematch", "x rematch").room.cooldowns == ()


def test_an_answer_concerns_its_own_offer_alone():
    record = acted(playing("h8 h9"), "x draw", "x takeback")
    assert play.act(record, "o", Action.DECLINE, "", 0, DRAW).room.offers == (TAKEBACK,)
    with pytest.raises(RefusedError, match="not_allowed"):
        play.act(record, "o", Action.RESIGN, "", 0, DRAW)
    with pytest.raises(RefusedError, match="not_allowed"):
        play.act(record, "x", Action.DRAW, "", 0, DRAW)


def test_accepting_twice_sends_no_offer_back():
    asked = acted(playing("h8 h9 h10"), "x takeback")
    accepted = play.act(asked, "o", Action.TAKEBACK, "", 0, TAKEBACK)
    assert accepted.room.moves == ("h8", "h9")
    assert play.act(accepted, "o", Action.TAKEBACK, "", 0, TAKEBACK) is accepted


@pytest.mark.parametrize(
    ("clock", "staying", "stands"), [(None, O, False), (None, X, True), ({"days": 1}, O, True)]
)
def test_a_live_rematch_offer_leaves_with_its_maker(clock, staying, stands):
    record = seating.with_presence(playing("h8 h9", clock=clock), {"1": X, "2": O}, 0)
    record = seating.with_presence(acted(record, "o resign", "x rematch"), {"1": staying}, 1)
    assert bool(record.room.offers) is stands


def test_a_deleted_player_leaves_no_rematch_offer():
    record = acted(playing("h8 h9", clock={"days": 1}), "o resign", "x rematch")
    assert seating.renamed(record, Person("x", None)).room.offers == ()
