import pytest

from backend.cluster.outages import Outage
from backend.rooms import play, recovery
from backend.wire.rooms import Reason
from engine.rules import Side
from tests.backend.rooms.records import after_outage, moved, playing


def started():
    """O's clock of a minute runs from time 10. X has 50 s."""
    return moved(playing("a1 a3", clock={"seconds": 60}), "h8", 10)


def left(record, now):
    return tuple(record.room.clocks.left(side, now) for side in Side)


@pytest.mark.parametrize(("down", "had"), [(25, 45), (5, 60)])
def test_an_outage_is_charged_to_no_one(down, had):
    record = after_outage(started(), down, 1000)
    assert left(record, 1001) == (50, had - 1)
    assert [seat.away_since for seat in record.room.seats] == [1000, 1000]


def test_outages_that_overlap_are_refunded_once():
    record = after_outage(after_outage(after_outage(started(), 20, 40), 25, 30), 35, 50)
    assert left(record, 50) == (50, 50)


def test_an_outage_inside_another_still_waits_for_those_that_it_cut_off():
    outages = [(Outage(20, 40, 0), [Side.X]), (Outage(25, 40, 30), [Side.O])]
    assert left(recovery.after_outages(started(), outages), 70) == (50, 50)


def test_a_clock_waits_for_its_owner_to_come_back_but_not_for_ever():
    record = after_outage(started(), 20, 100, grace=30)
    assert (left(record, 130), left(record, 131)) == ((50, 50), (50, 49))
    assert recovery.returned(record, "x", 105).room.clocks == record.room.clocks
    assert left(recovery.returned(record, "o", 105), 105 + recovery.RESUMES_AFTER + 1) == (50, 49)
    assert left(recovery.returned(record, "o", 140), 140) == (50, 40)


def test_a_quick_return_does_not_start_the_clock_of_an_opponent_who_is_not_back():
    record = after_outage(started(), 20, 100, grace=30)
    assert left(moved(record, "h9", 105), 130) == (50, 50)
    assert left(moved(recovery.returned(record, "x", 101), "h9", 105), 130) == (25, 50)


def test_only_a_player_who_was_cut_off_is_waited_for():
    assert left(after_outage(started(), 20, 100, 30, [Side.X]), 101) == (50, 49)


def test_an_outage_does_not_save_a_player_whose_time_had_run_out():
    record = after_outage(started(), 75, 100, grace=30)
    assert play.expire(record, 101).room.reason is Reason.TIME


def test_a_first_move_gets_its_time_back():
    record = after_outage(playing(clock={"seconds": 60}), 20, 100, grace=30)
    assert record.due_at == 100 + 40 + 30


def test_a_correspondence_clock_is_refunded_and_never_held():
    record = playing("h8 h9", clock={"days": 1})
    refunded = after_outage(record, 20, 100, grace=30)
    assert (refunded.due_at, refunded.room.clocks.paused_until) == (record.due_at + 80, None)


def test_a_clock_runs_again_after_the_time_is_set_back():
    assert left(recovery.brought_back_to(started(), -1000), -999) == (50, 59)


@pytest.mark.parametrize(("length", "grace"), [(1.5, 0), (4, 8), (600, 30)])
def test_a_longer_stall_gives_longer_to_come_back(length, grace):
    assert Outage.stall(0, length).grace == grace
