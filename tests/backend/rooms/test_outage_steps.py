import pytest

from backend.cluster.outages import Outage
from backend.rooms import outage_steps, play
from backend.wire.rooms import Reason
from engine.openings.rule import Opening
from engine.rules import Side
from tests.backend.rooms.records import acted, after_outage, moved, playing


def started():
    """O's clock of a minute runs from time 10. X has 50 s."""
    return moved(playing("a1 a3", clock={"seconds": 60}), "h8", 10)


def left(record, now):
    return tuple(record.room.clocks.left(side, now) for side in Side)


@pytest.mark.parametrize(("down", "had"), [(25, 45), (5, 60)])
def test_an_outage_is_charged_to_no_one(down, had):
    record = after_outage(started(), down, 1000)
    assert left(record, 1001) == (50, had - 1)


@pytest.mark.parametrize(("grace", "away_since"), [(0, [11.5, 1.5]), (30, [59.5, 59.5])])
def test_an_absence_skips_a_short_stall_and_starts_afresh_after_a_long_one(grace, away_since):
    record = after_outage(started(), 58, 59.5, grace)
    assert [seat.away_since for seat in record.room.seats] == away_since
    assert after_outage(record, 58, 59.5, grace) == record


def test_a_player_who_moves_is_no_longer_waited_for():
    record = moved(moved(after_outage(started(), 20, 100, grace=30), "h9", 101), "h10", 102)
    assert left(record, 112) == (50, 40)


def test_outages_that_overlap_are_refunded_once():
    record = after_outage(after_outage(after_outage(started(), 20, 40), 25, 30), 35, 50)
    assert left(record, 50) == (50, 50)


def test_an_outage_inside_another_still_waits_for_those_that_it_cut_off():
    outages = [(Outage(20, 40, 0), [Side.X]), (Outage(25, 40, 30), [Side.O])]
    assert left(outage_steps.after_outages(started(), outages), 70) == (50, 50)


def test_a_clock_waits_for_its_owner_to_come_back_but_not_for_ever():
    record = after_outage(started(), 20, 100, grace=30)
    assert (left(record, 130), left(record, 131)) == ((50, 50), (50, 49))
    assert outage_steps.returned(record, "x", 105).room.clocks == record.room.clocks
    assert left(outage_steps.returned(record, "o", 105), 105 + outage_steps.RESUMES_AFTER + 1) == (
        50,
        49,
    )
    assert left(outage_steps.returned(record, "o", 140), 140) == (50, 40)


def test_a_clock_waits_again_for_an_owner_who_is_cut_off_a_second_time():
    back = outage_steps.returned(after_outage(started(), 20, 100, grace=30), "o", 105)
    again = outage_steps.left_again(back, "o", 130, 110)
    assert (left(again, 130), left(again, 131)) == ((50, 47), (50, 46))
    waiting = outage_steps.left_again(back, "x", 130, 110)
    assert left(moved(waiting, "h9", 112), 131) == (49, 45)
    assert outage_steps.left_again(back, "a spectator", 130, 110) == back


def test_a_quick_return_does_not_start_the_clock_of_an_opponent_who_is_not_back():
    record = after_outage(started(), 20, 100, grace=30)
    assert left(moved(record, "h9", 105), 130) == (50, 50)
    assert left(moved(outage_steps.returned(record, "x", 101), "h9", 105), 130) == (25, 50)


def test_only_a_player_who_was_cut_off_is_waited_for():
    assert left(after_outage(started(), 20, 100, 30, [Side.X]), 101) == (50, 49)


def test_an_outage_does_not_save_a_player_whose_time_had_run_out():
    record = after_outage(started(), 75, 100, grace=30)
    assert play.expire(record, 101).room.reason is Reason.TIME


def test_a_first_move_gets_its_time_back():
    record = after_outage(playing(clock={"seconds": 60}), 20, 100, grace=30)
    assert record.due_at == 100 + 40 + 30
    assert after_outage(record, 20, 110, grace=30).due_at == 110 + 40 + 30


def test_a_clock_that_starts_after_an_outage_waits_for_its_owner_too():
    record = after_outage(playing("h8", clock={"per_move": 15}), 20, 100, grace=30)
    assert moved(record, "h9", 102).due_at == 130 + 15
    back = outage_steps.returned(record, "x", 101)
    assert after_outage(back, 20, 100, grace=30).held == back.held
    assert moved(back, "h9", 110).due_at == 110 + 15


def test_the_wait_for_a_player_follows_them_through_a_swap_of_sides():
    offered = playing("h8 h9 j8", clock={"per_move": 15}, opening=Opening.SWAP2)
    record = outage_steps.returned(after_outage(offered, 20, 100, grace=30), "o", 101)
    swapped = acted(record, "o take_x", now=105)
    assert swapped.held[swapped.room.seat_of("x").side] == 130


def test_a_correspondence_clock_is_refunded_and_never_held():
    record = playing("h8 h9", clock={"days": 1})
    refunded = after_outage(record, 20, 100, grace=30)
    assert (refunded.due_at, refunded.room.clocks.paused_until) == (record.due_at + 80, None)


def test_a_clock_runs_again_after_the_time_is_set_back():
    assert left(outage_steps.after_clock_set_back(started(), -1000), -999) == (50, 59)


@pytest.mark.parametrize(("length", "grace"), [(1.5, 0), (4, 8), (600, 30)])
def test_a_longer_stall_gives_longer_to_come_back(length, grace):
    assert Outage.stall(0, length).grace == grace
