"""Every exercise has just the answers that it lists, and its judge agrees on every point."""

import pytest

from engine.position import Position
from engine.rules import Game, Outcome, Point, Side
from puzzles.lessons.judging import Verdict, judge, judge_side, moves_left, right_move
from puzzles.lessons.lesson import Diagram, Exercise, Goal, points
from puzzles.lessons.library import LESSONS
from tests.diagrams import winning_points
from tests.puzzles.lessons.proofs import can_force_a_win, holding_moves, right_moves, winning_moves

pytestmark = pytest.mark.slow


def exercises(*goals):
    return pytest.mark.parametrize(
        "exercise",
        [
            pytest.param(exercise, id=f"{lesson.id}-{number}")
            for lesson in LESSONS.values()
            for number, exercise in enumerate(lesson.exercises, 1)
            if exercise.goal in goals
        ],
    )


every_exercise = exercises(*set(Goal) - {Goal.TAKE_SIDE})


@exercises(Goal.TAKE_SIDE)
def test_the_side_to_take_wins_against_every_defence(exercise):
    start, line = exercise.start.game.board, points(exercise.line)
    assert (len(start.x), len(start.o), start.turn) == (3, 2, Side.O)
    winner = Game.from_board(start, line).outcome.winner
    assert not holding_moves(start.play(line[0]) if winner is Side.O else start)
    assert judge_side(exercise, winner).verdict is Verdict.SOLVED
    refuted = Verdict.X_WINS if winner is Side.X else Verdict.LOSES
    assert judge_side(exercise, winner.other).verdict is refuted


@every_exercise
def test_the_listed_answers_are_exactly_the_right_ones(exercise):
    board = exercise.start.game.board
    assert points(exercise.answers)
    assert set(points(exercise.answers)) == right_moves(exercise.goal, board, exercise.length)


@every_exercise
def test_an_exercise_could_come_from_a_game_and_asks_for_no_worse_than_the_best(exercise):
    game = exercise.start.game
    assert (game.turn, game.outcome, len(game.board.x)) == (Side.X, None, len(game.board.o))
    if exercise.goal is Goal.WIN:
        assert exercise.length == 1 or not winning_moves(game.board, exercise.length - 1)
    elif exercise.goal in (Goal.DEFEND, Goal.FAR_END):
        assert can_force_a_win(game.board.passed())
        assert not can_force_a_win(game.board)
    else:
        assert not winning_moves(game.board, 2)
        assert not can_force_a_win(game.board.passed())
    if exercise.goal is Goal.OPEN_THREE:
        assert not Position(game.board).fours(0)


def check_lesson_of(ruling, left):
    """What the verdict on a wrong move says is what its frames show."""
    first, last = ruling.frames[0], ruling.frames[-1]
    match ruling.verdict:
        case Verdict.LOSES:
            assert last.outcome is Outcome.O
        case Verdict.DEAD_FIVE:
            assert [run.side for run in last.board.long_runs() if run.is_dead_five]
            assert last.outcome is None
        case Verdict.HELD:
            assert not winning_moves(ruling.frames[1].board, left - 1)
        case Verdict.SLOWER:
            assert can_force_a_win(first.board.passed())
        case Verdict.NOT_OPEN:
            assert not winning_moves(first.board.passed(), 2)
            assert winning_points(ruling.frames[1].board, Side.X)
            assert not winning_points(last.board, Side.X)


def walk(exercise, game, seen):
    """Judge every move here, and go on from each right one."""
    left = moves_left(exercise, game)
    right = right_moves(exercise.goal, game.board, left)
    assert right_move(exercise, game) in right
    # Past the first move, the points beside a stone stand for the rest.
    stones = game.board.x | game.board.o
    for point in game.board.empty_points():
        beside = any(abs(point.col - col) + abs(point.row - row) == 1 for col, row in stones)
        if game.moves and not beside and point not in right:
            continue
        ruling = judge(exercise, game, point)
        assert ruling.verdict.is_right == (point in right), [*map(str, game.moves), str(point)]
        check_lesson_of(ruling, left)
        after = ruling.frames[-1]
        if ruling.verdict is Verdict.GO_ON and after.board not in seen:
            walk(exercise, after, seen := seen | {after.board})
        elif ruling.verdict is Verdict.SOLVED and exercise.goal is Goal.WIN:
            assert after.outcome is Outcome.X


@every_exercise
def test_the_judge_takes_every_right_move_to_the_end_and_refutes_the_others(exercise):
    walk(exercise, exercise.start.game, frozenset())


@pytest.mark.parametrize(
    ("goal", "x", "o", "length", "move", "verdict", "shown"),
    [
        (Goal.WIN, "d5 e5 f5 g5 d8 e8 f8 g8", "c5 i5", 1, "h5", Verdict.DEAD_FIVE, "h5"),
        (Goal.WIN, "d5 e5 f5 g5", "c5", 1, "a1", Verdict.NO_WIN, "a1 h5"),
        (Goal.WIN, "d5 e5 f5", "", 2, "h5", Verdict.HELD, "h5 g5"),
        (Goal.WIN, "d5 e5 f5 d9 e9 f9", "c9", 2, "g9", Verdict.SLOWER, "g9"),
        (Goal.DEFEND, "b5", "d5 e5 f5 g5", 0, "c5", Verdict.LOSES, "c5 h5"),
        (Goal.DEFEND, "b5", "d5 e5 f5 g5", 0, "h5", Verdict.SOLVED, "h5 c5"),
        (Goal.FAR_END, "c5", "d5 e5 f5 g5", 0, "h5", Verdict.NEAR_END, "h5"),
        (Goal.FOUR, "d5 e5 f5", "c5 i5", 0, "g5", Verdict.DEAD_FIVE, "g5 h5"),
        (Goal.FOUR, "d5 e5 f5", "c5", 0, "e6", Verdict.NO_FOUR, "e6"),
        (Goal.OPEN_THREE, "d5 e5", "c5", 0, "f5", Verdict.NOT_OPEN, "f5 g5 h5"),
        (Goal.OPEN_THREE, "d5 e5", "c5", 0, "e6", Verdict.NO_THREE, "e6"),
        (Goal.CENTRE, "", "", 0, "d5", Verdict.OFF_CENTRE, "d5"),
    ],
)
def test_a_ruling_shows_why(goal, x, o, length, move, verdict, shown):
    exercise = Exercise(goal, Diagram(x, o), "", length)
    ruling = judge(exercise, exercise.start.game, Point.parse(move))
    assert ruling.verdict is verdict
    assert [frame.moves[-1] for frame in ruling.frames] == points(shown)
