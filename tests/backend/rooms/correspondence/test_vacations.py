import pytest

from backend.rooms.clock import DAY
from backend.rooms.correspondence import pauses
from backend.rooms.correspondence.vacation_days import YEAR
from backend.wire.correspondence import VACATION_DAYS, Vacation
from backend.wire.rooms import Reason
from engine.rules import Side
from tests.backend.clients import eventually, ok, refusal
from tests.backend.rooms.records import after_outage, moved, playing

ONE_DAY = {"days": 1}


def on_vacation(record, player, now, until):
    return pauses.settled(pauses.away(record, player, until), now)


def test_a_vacation_holds_only_its_owners_clock():
    record = on_vacation(playing(clock=ONE_DAY), "o", 100, 5 * DAY)
    assert record.due_at == DAY
    record = pauses.settled(moved(record, "h8", 200), 200)
    assert (record.room.clocks.left(Side.O, 4 * DAY), record.due_at) == (DAY, 6 * DAY)
    record = pauses.settled(moved(record, "h9", 3 * DAY), 3 * DAY)
    assert (record.room.clocks.paused_until, record.due_at) == (None, 4 * DAY)


def test_a_held_clock_keeps_what_it_had_through_an_outage_and_a_late_sweep():
    record = on_vacation(playing(clock=ONE_DAY), "x", 100, 5 * DAY)
    assert after_outage(record, DAY, 2 * DAY).due_at == record.due_at == 6 * DAY - 100
    assert pauses.settled(record, 5 * DAY + 50).due_at == record.due_at


def test_a_vacation_is_too_late_once_the_time_has_run_out():
    assert on_vacation(playing(clock=ONE_DAY), "x", DAY, 5 * DAY).due_at == DAY


def test_a_vacation_pauses_old_and_new_games_but_not_live_ones(site):
    me = site.guest()
    old, live = (
        site.game(me, clock=ONE_DAY),
        site.game(me, moves=["h8", "h9"], clock={"seconds": 60}),
    )
    watching, home = old.opponent.enter(old.room), old.opponent.home()
    vacation = ok(me.put("/me/vacation"), Vacation)
    assert ok(me.put("/me/vacation"), Vacation) == vacation
    new = site.game(me, clock=ONE_DAY)
    for state in (watching.settled(), new.state):
        assert state.seats[0].vacation_until == state.clocks.paused_until == vacation.until
    assert home.settled().rooms[0].deadline > vacation.until
    site.server.skip(2.5 * DAY)
    eventually(lambda: live.state.reason is Reason.TIME)
    assert ok(me.delete("/me/vacation"), Vacation) == Vacation(VACATION_DAYS - 3, None)
    state = watching.settled()
    assert (state.result, state.seats[0].vacation_until, state.clocks.paused_until) == (None,) * 3
    assert state.clocks.left(Side.X, state.at) == pytest.approx(DAY, rel=0.01)


def test_a_vacation_ends_with_the_allowance_which_returns_after_a_year(site):
    game = site.game(moves=["h8", "h9"], clock=ONE_DAY)
    me = game.host
    ok(me.put("/me/vacation"))
    site.server.skip(VACATION_DAYS * DAY)
    eventually(lambda: game.state.clocks.paused_until is None)
    assert (game.state.result, ok(me.get("/me/vacation"), Vacation)) == (None, Vacation(0, None))
    assert refusal(me.put("/me/vacation")) == "no_vacation_left"
    site.server.skip(YEAR - VACATION_DAYS * DAY)
    eventually(lambda: game.state.reason is Reason.TIME)
    assert ok(me.get("/me/vacation"), Vacation) == Vacation(VACATION_DAYS, None)
