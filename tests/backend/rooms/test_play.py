import pytest

from backend.errors import RefusedError
from backend.rooms import play, seating
from backend.wire.accounts import Person
from backend.wire.rooms import Move, Reason, Status
from engine.rules import Outcome, Point, Side
from tests.backend.rooms.records import acted, moved, playing, waiting

X, O = Person("x", "x"), Person("o", "o")  # noqa: E741


def ending(record):
    return record.room.result, record.room.reason


def test_a_dead_five_plays_on_and_a_six_wins():
    record = playing("a1 f1 b1 a5 c1 a7 d1 a9 e1")
    assert record.room.status is Status.PLAYING
    record = playing("a1 g1 b1 a5 c1 a7 d1 a9 f1 a11 e1")
    assert ending(record) == (Outcome.X, Reason.LINE)


def test_a_full_board_is_a_draw():
    points = [Point(col, row) for col in range(10) for row in range(10)]
    x, o = ([p for p in points if (p.col // 2 + p.row) % 2 == side] for side in (0, 1))
    record = playing(" ".join(f"{a} {b}" for a, b in zip(x, o, strict=True)), size=10)
    assert ending(record) == (Outcome.DRAW, Reason.FULL_BOARD)


def test_a_move_sent_again_changes_nothing_even_after_the_end():
    record = acted(playing("h8 h9"), "o resign")
    assert play.move(record, "x", Move(0, "H8"), 5) is record


def test_a_late_copy_of_a_move_stays_out_of_the_rematch():
    record = acted(playing("h8 h9"), "o resign", "x rematch", "o rematch")
    with pytest.raises(RefusedError, match="game_over"):
        play.move(record, "o", Move(0, "a1", game="first"), 0)


def test_a_rematch_swaps_sides_and_keeps_the_score():
    record = acted(playing("h8 h9"), "o resign", "o rematch", "x rematch")
    assert (record.room.game, record.room.moves, ending(record)) == ("next", (), (None, None))
    record = acted(moved(moved(record, "a1", 0), "a2", 0), "x draw", "o draw")
    assert ending(record) == (Outcome.DRAW, Reason.AGREED)
    assert [(seat.side, seat.score) for seat in record.room.seats] == [(Side.O, 1.5), (Side.X, 0.5)]


def test_an_aborted_game_has_no_result_or_score():
    record = acted(playing("h8"), "o abort")
    assert ending(record) == (None, Reason.ABORTED)
    assert [seat.score for seat in record.room.seats] == [0, 0]


def test_a_draw_offer_lasts_until_the_opponent_moves():
    record = moved(acted(playing("h8 h9"), "x draw"), "a1", 0)
    assert record.room.offers
    assert not moved(record, "a2", 0).room.offers
    assert not acted(record, "o decline").room.offers


@pytest.mark.parametrize(("asker", "other", "kept"), [("x", "o", 2), ("o", "x", 1)])
def test_a_takeback_gives_the_asker_their_last_move_again(asker, other, kept):
    asked = acted(playing("h8 h9 h10"), f"{asker} takeback")
    assert len(asked.room.moves) == 3
    assert len(acted(asked, f"{other} takeback").room.moves) == kept
    assert not moved(asked, "a1", 0).room.offers


@pytest.mark.parametrize(
    ("record", "turn"),
    [
        (playing("h8 h9"), "x abort"),
        (playing("h8"), "x draw"),
        (playing("h8"), "o takeback"),
        (playing("h8 h9", rated=True), "x takeback"),
        (playing("h8 h9"), "x rematch"),
        (playing("h8 h9"), "x decline"),
        (playing(), "x close"),
        (playing("h8"), "x claim"),
        (playing("h8 h9", clock={"days": 1}), "x claim"),
        (waiting(), "x resign"),
        (acted(playing("h8 h9"), "x draw"), "x draw"),
        (acted(playing("h8 h9"), "x resign"), "o resign"),
    ],
)
def test_these_are_not_allowed(record, turn):
    with pytest.raises(RefusedError, match="not_allowed"):
        acted(record, turn, now=100)


def test_a_claim_needs_an_unbroken_minute_of_absence():
    record = playing("h8 h9")
    for now, present in [(0, [X, O]), (10, [X]), (60, [X, O]), (65, [X]), (100, [X, None])]:
        record = seating.with_presence(record, dict(enumerate(present)), now)
    with pytest.raises(RefusedError, match="not_allowed"):
        acted(record, "x claim", now=124)
    assert ending(acted(record, "x claim", now=125)) == (Outcome.X, Reason.LEFT)


def test_a_move_without_a_socket_is_a_sign_of_life():
    with pytest.raises(RefusedError, match="not_allowed"):
        acted(moved(playing("h8 h9"), "a1", 50), "o claim", now=100)
