import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.position import Position
from engine.rules import (
    SIZES,
    Board,
    Game,
    GameOverError,
    InvalidPointError,
    OccupiedError,
    OffBoardError,
    Outcome,
    Point,
    Side,
    UnsupportedSizeError,
    lines,
)
from tests.diagrams import board, placements, winning_points

every_size = pytest.mark.parametrize("size", SIZES)


@every_size
@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("_XXXXX_", Outcome.X),
        ("OXXXXX_", Outcome.X),
        ("|XXXXX_", Outcome.X),
        ("OXXXXXO", None),
        ("|XXXXXO", None),
        ("OXXXXXXO", Outcome.X),
        ("|XXXXXXO", Outcome.X),
        ("XOOOOO_", Outcome.O),
        ("XOOOOOX", None),
    ],
)
def test_a_five_wins_unless_both_ends_are_blocked(line, outcome, size):
    for laid, points in placements(line, size):
        assert laid.outcome() is outcome
        assert laid.outcome_after(points[3]) is outcome
        assert [run.is_dead_five for run in laid.long_runs()] == [outcome is None]


@every_size
def test_a_five_point_diagonal_from_edge_to_edge_is_dead(size):
    corners = [line for line in lines(size) if len(line) == 5]
    assert len(corners) == 4
    for line in corners:
        laid = Board.set_up(size, line, [], Side.O)
        assert laid.outcome() is None
        assert [run.points for run in laid.long_runs() if run.is_dead_five] == [line]


def test_a_stone_that_makes_a_dead_five_and_a_live_one_wins():
    start = board("""
        . . . X . . .
        . . . X . . .
        . . . X . . .
        . . . X . . .
        O X X . X X O
    """)
    assert Game.from_board(start).play("d1").outcome is Outcome.X


@every_size
@pytest.mark.parametrize(
    ("line", "wins", "holds"),
    [
        ("__XXXX__", {2, 7}, set()),
        ("O_XXXX__", {2, 7}, {7}),
        ("|_XXXX__", {1, 6}, {6}),
        ("O_XXXX_O", {2, 7}, {2, 7}),
        ("OXXXX__", {6}, {6, 7}),
        ("|XXXX__", {5}, {5, 6}),
        ("OXXXX_O", set(), None),
        ("OXX_XX_", {4}, {4, 7}),
        ("_XX_XX_", {4}, {4}),
        ("OXXX_XXO", {5}, {5}),
        ("OXXXX_XO", {6}, {6}),
    ],
)
def test_where_a_four_wins_and_where_it_is_held(line, wins, holds, size):
    for laid, points in placements(line, size):
        quick = Position(laid.passed())
        assert winning_points(laid, Side.X) == {points[i] for i in wins}
        assert set(map(quick.point, quick.cells(quick.wins(0)))) == {points[i] for i in wins}
        if holds is not None:
            gaps = [point for point in points.values() if laid.is_empty(point)]
            held = {gap for gap in gaps if not winning_points(laid.put(gap, Side.O), Side.X)}
            assert held == {points[i] for i in holds}
            assert set(map(quick.point, quick.saves())) == held


@pytest.mark.parametrize(
    ("line", "is_open"),
    [("O__XXX___", True), ("|__XXX___", True), ("O_XXX___", False), ("O__XXX__O", False)],
)
def test_an_open_three_is_one_stone_from_an_open_four(line, is_open):
    for laid, _ in placements(line, 15):
        assert bool(Position(laid).forks(0)) is is_open


def drawn_moves(size):
    """Fills the board in pairs, `XXOO`, shifted on each row, so that no line passes two."""
    points = Board(size).empty_points()
    x = [point for point in points if (point.col + 2 * point.row) % 4 < 2]
    o = [point for point in points if point not in x]
    return [point for pair in zip(x, o, strict=True) for point in pair]


def test_a_full_board_with_no_winning_line_is_a_draw():
    *moves, last = drawn_moves(10)
    game = Game.new(10, moves)
    assert game.outcome is None
    assert game.play(last).outcome is Outcome.DRAW


def test_a_game_is_deadlocked_when_no_stretch_of_six_is_left_to_either_side():
    full = Game.new(10, drawn_moves(10)).board

    def cleared(*names):
        gaps = set(map(Point.parse, names))
        return Board(10, full.x - gaps, full.o - gaps)

    # The first row is XXOOXXOOXX.
    assert cleared("c1").is_deadlocked()
    assert not cleared("c1", "d1").is_deadlocked()
    assert not Board().is_deadlocked()


def test_room_for_exactly_five_is_no_room():
    corridor = {Point(col, 0) for col in range(1, 6)}
    others = frozenset(Board(10).empty_points()) - corridor
    assert not Board(10, o=others).has_room(Side.X)
    assert Board(10, o=others - {Point(6, 0)}).has_room(Side.X)


def test_x_moves_first_and_turns_alternate():
    game = Game.new(15, ["h8", "i9", "H9"])
    assert game.board.x == {Point(7, 7), Point(7, 8)}
    assert game.turn is Side.O


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("e5", OccupiedError),
        ("k1", OffBoardError),
        ("a11", OffBoardError),
        (Point(-1, 3), OffBoardError),
        ("a0", InvalidPointError),
        ("5e", InvalidPointError),
        ("e５", InvalidPointError),
        ("", InvalidPointError),
    ],
)
def test_each_kind_of_bad_move_has_its_error(move, error):
    with pytest.raises(error):
        Game.new(10, ["e5"]).play(move)


def test_no_move_follows_a_win():
    game = Game.new(15, ["b1", "b2", "c1", "c2", "d1", "d2", "e1", "e2", "f1"])
    with pytest.raises(GameOverError):
        game.play("f2")


def test_only_three_sizes_exist():
    with pytest.raises(UnsupportedSizeError):
        Game.new(19)


@given(st.integers(0, 19), st.integers(0, 19))
def test_a_point_is_read_back_from_its_name(col, row):
    assert Point.parse(str(Point(col, row))) == (col, row)


@given(st.integers(0, 100))
def test_going_back_gives_the_game_as_it_was(ply):
    moves = drawn_moves(10)
    assert Game.new(10, moves).until(ply) == Game.new(10, moves[:ply])


@pytest.mark.parametrize(
    ("row", "has_room"),
    [
        ("O X X . . O O O O O", False),
        ("O X X . . . O O O O", False),
        ("X X . . . O O O O O", False),
        ("O X X . . . . O O O", True),
        ("O O O O . . . . . .", True),
    ],
)
def test_room_to_win_needs_six_points_since_five_between_blocks_are_dead(row, has_room):
    rest = "O O O O O O O O O O\n" * 9
    assert board(rest + row, size=10).has_room_to_win(Side.X) is has_room
