import pytest
from msgspec.structs import replace

from backend.rooms import clock, first_move, play
from backend.wire.clocks import TimeControl
from backend.wire.rooms import Reason
from engine.rules import Outcome, Point, Side
from tests.backend.rooms.records import acted, moved, playing, waiting

MINUTE = {"seconds": 60, "increment": 2}


def started(clock=MINUTE, **settings):
    """Each side has moved, so X's clock runs from time 0."""
    return playing("o15 o13", clock=clock, **settings)


def left(record, now):
    return tuple(record.room.clocks.left(side, now) for side in Side)


def test_only_the_mover_is_charged_and_gets_the_increment():
    assert left(moved(started(), "h8", 10), 15) == (52, 55)


@pytest.mark.parametrize(("control", "full"), [({"per_move": 30}, 30), ({"days": 3}, 259200)])
def test_time_for_each_move_is_not_saved_up(control, full):
    record = moved(moved(started(control), "h8", 10), "h9", 30)
    assert left(record, 31) == (full - 1, full)
    assert record.deadline == 30 + full + clock.LAG_PER_MOVE


@pytest.mark.parametrize(
    ("thought", "charged"), [(None, 10), (9.5, 9.5), (0, 9), (-1e300, 9), (1e300, 10)]
)
def test_lag_is_forgiven_within_a_bound(thought, charged):
    assert left(moved(started(), "h8", 10, thought), 10)[0] == 62 - charged


def test_the_allowance_for_a_game_runs_out():
    record, now = started({"seconds": 60}, size=20), 0
    for column in "acegi":
        for row in range(1, 11):
            now += 1
            record = moved(record, f"{column}{row}", now, thought=0)
    assert left(record, now) == (55, 55)
    assert record.deadline == now + 55


def test_the_flag_waits_for_a_move_that_was_made_in_time():
    record = started()
    assert play.expire(record, 60.9) is record
    assert moved(record, "h8", 60.5, thought=59.75).room.moves[2:] == ("h8",)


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


@pytest.mark.parametrize("control", [MINUTE, {"per_move": 30}])
def test_a_live_clock_starts_once_each_side_has_moved(control):
    full = control.get("seconds") or control["per_move"]
    record = moved(playing(clock=control), "h8", 50)
    assert (record.room.clocks.running, left(record, 99)) == (None, (full, full))
    record = moved(record, "h9", 100)
    assert (record.room.first_move, left(record, 101)) == (None, (full - 1, full))


@pytest.mark.parametrize("moves", ["", "h8"])
@pytest.mark.parametrize(("control", "due"), [({"seconds": 1}, 60), ({"days": 1}, clock.DAY)])
def test_a_first_move_that_does_not_come_aborts_the_game(moves, control, due):
    record = playing(moves, clock=control, rated=True)
    assert play.expire(record, due) is record
    room = play.expire(record, due + clock.LAG_PER_MOVE).room
    assert (room.result, room.reason) == (None, Reason.ABORTED)
    assert room.first_move
    assert not acted(record, "x abort").room.first_move


def test_a_player_who_is_away_gets_minutes_and_then_the_usual_time():
    away = first_move.noted(first_move.awaited(0), 10, looking=False)
    assert (away.away, away.due_at) == (True, 300)
    back = first_move.noted(away, 290, looking=True)
    assert (back.away, back.due_at) == (False, 350)
    for now in range(340, 1000, 10):
        back = first_move.noted(first_move.noted(back, now, looking=False), now, looking=True)
    assert back.due_at == 360


def test_a_takeback_restores_both_clocks():
    record = moved(moved(started({"seconds": 70, "increment": 30}), "h8", 10), "h9", 15)
    assert left(record, 15) == (90, 95)
    one = acted(record, "o takeback", "x takeback", now=40)
    assert (left(one, 40), left(one, 41)) == ((90, 70), (90, 69))
    both = acted(record, "x takeback", "o takeback", now=40)
    assert left(both, 41) == left(acted(one, "x takeback", "o takeback", now=40), 41) == (69, 70)


def test_a_takeback_of_a_first_move_stops_the_clocks_again():
    room = acted(started(), "o takeback", "x takeback", now=20).room
    assert (room.clocks.x, room.clocks.running, room.first_move.due_at) == (60, None, 80)


def test_a_takeback_in_a_game_stored_without_its_times_takes_the_increment_back():
    record = replace(moved(started(), "h8", 10), times=())
    assert left(acted(record, "x takeback", "o takeback", now=20), 20) == (50, 60)


def test_a_flag_is_a_draw_if_the_opponent_has_no_room_to_win():
    points = [Point(col, row) for col in range(10) for row in range(10)]
    x, o = ([p for p in points if (p.col // 2 + p.row) % 2 == side] for side in (0, 1))
    moves = [str(point) for pair in zip(x, o, strict=True) for point in pair]

    def flagged(ply):
        room = play.expire(playing(" ".join(moves[:ply]), size=10, clock=MINUTE), 1000).room
        return room.result, room.reason

    assert flagged(98) == (Outcome.DRAW, Reason.TIME)
    assert flagged(50) == (Outcome.O, Reason.TIME)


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
