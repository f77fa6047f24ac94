import pytest

from backend.rooms import clock, play
from backend.wire.clocks import TimeControl
from backend.wire.rooms import Reason
from engine.rules import Outcome, Side
from tests.backend.rooms.records import acted, moved, playing, waiting

MINUTE = {"seconds": 60, "increment": 2}


def left(record, now):
    return tuple(record.room.clocks.left(side, now) for side in Side)


def test_only_the_mover_is_charged_and_gets_the_increment():
    assert left(moved(playing(clock=MINUTE), "h8", 10), 15) == (52, 55)


@pytest.mark.parametrize(("control", "full"), [({"per_move": 30}, 30), ({"days": 3}, 259200)])
def test_time_for_each_move_is_not_saved_up(control, full):
    record = moved(moved(playing(clock=control), "h8", 10), "h9", 30)
    assert left(record, 31) == (full - 1, full)
    assert record.deadline == 30 + full + clock.LAG_PER_MOVE


@pytest.mark.parametrize(
    ("thought", "charged"), [(None, 10), (9.5, 9.5), (0, 9), (-1e300, 9), (1e300, 10)]
)
def test_lag_is_forgiven_within_a_bound(thought, charged):
    assert left(moved(playing(clock=MINUTE), "h8", 10, thought), 10)[0] == 62 - charged


def test_the_allowance_for_a_game_runs_out():
    record, now = playing(clock={"seconds": 60}, size=20), 0
    for column in "acegi":
        for row in range(1, 11):
            now += 1
            record = moved(record, f"{column}{row}", now, thought=0)
    assert left(record, now) == (55, 55)
    assert record.deadline == now + 55


def test_the_flag_waits_for_a_move_that_was_made_in_time():
    record = playing(clock=MINUTE)
    assert play.expire(record, 60.9) is record
    assert moved(record, "h8", 60.5, thought=59.75).room.moves == ("h8",)


@pytest.mark.parametrize(
    "step",
    [
        lambda record: play.expire(record, 65),
        lambda record: moved(record, "a1", 62.5),
        lambda record: moved(record, "a1", 65, thought=1),
        lambda record: acted(record, "x draw", now=65),
    ],
)
def test_nothing_saves_a_player_whose_time_is_up(step):
    room = step(acted(playing("h8 h9", clock=MINUTE), "o draw")).room
    assert (room.result, room.reason, len(room.moves)) == (Outcome.O, Reason.TIME, 2)
    assert (room.clocks.x, room.clocks.running) == (0, None)


@pytest.mark.parametrize(("down", "had"), [(25, 45), (5, 60)])
def test_an_outage_is_charged_to_no_one(down, had):
    record = play.resume(moved(playing(clock=MINUTE), "h8", 10), down, 1000)
    assert left(record, 1001) == (52, had - 1)
    assert [seat.away_since for seat in record.room.seats] == [1000, 1000]


def test_a_takeback_hands_the_clock_back():
    record = acted(moved(playing(clock=MINUTE), "h8", 10), "x takeback", "o takeback", now=20)
    assert left(record, 21) == (51, 50)


def test_a_room_that_no_one_joins_closes():
    assert play.expire(waiting(), clock.DAY).room.reason is Reason.EXPIRED
    assert play.expire(waiting({"days": 1}), clock.DAY).room.reason is None


@pytest.mark.parametrize(
    "control",
    [
        {},
        {"seconds": 0},
        {"seconds": 10**30},
        {"seconds": 60, "increment": -1},
        {"seconds": 60, "per_move": 5},
        {"per_move": 5, "increment": 1},
        {"per_move": 0},
        {"days": 2},
    ],
)
def test_these_are_not_clocks(control):
    assert not clock.is_valid(TimeControl(**control))
