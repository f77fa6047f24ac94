from random import Random

import pytest

from engine.rules import Game, Point
from engine.slices import finish
from puzzles.collection import shipped
from puzzles.judging import Ruling, Verdict, answer, is_solution, judge, solution
from puzzles.making import make_defence, make_puzzle
from puzzles.proving import Allowance, Prover
from puzzles.puzzle import Theme
from tests.diagrams import board

FOUR_THREE = board(
    """
    . . . . X
    . . . . X
    O X X X .
    """,
    at="d6",
)


def ruling(start, move, length):
    return finish(judge(start, Point.parse(move), length))


def points(text):
    return [*map(Point.parse, text.split())]


def test_a_right_move_is_answered_and_the_winning_stone_is_not():
    assert ruling(FOUR_THREE, "h6", 3) == Ruling(Verdict.RIGHT, (Point.parse("i6"),))
    assert ruling(board("O X X X X", at="d6"), "i6", 1) == Ruling(Verdict.RIGHT)


def test_a_wrong_move_is_shown_a_reply_that_stops_the_attack():
    found = ruling(board(". X X X .", at="f6"), "a1", 2)
    assert found.verdict is Verdict.STOPPED
    assert str(found.line[0]) in ("f6", "j6")


def test_a_dead_five_is_not_a_win():
    start = board("O X X X X . O", at="d6").put(Point.parse("a1"), FOUR_THREE.turn)
    assert ruling(start, "i6", 1).verdict is Verdict.STOPPED


def test_a_slower_win_is_told_apart_from_a_wrong_move():
    assert ruling(board(". . X X X X . .", at="d6"), "a1", 1) == Ruling(Verdict.SLOWER, length=2)


def test_a_move_that_loses_is_shown_the_opponents_win():
    start = board(". . O O O . . .\n. . . . . . . .\n. . X X X . . .", at="d6")
    found = ruling(start, "a1", 2)
    assert (found.verdict, found.length) == (Verdict.LOSES, 2)
    assert Game.from_board(start, ["a1", *found.line]).outcome.winner is start.turn.other


def test_a_defence_takes_its_one_move_and_punishes_the_rest():
    puzzle = make_defence(board("X . O O O O . .", at="d8"))
    assert (puzzle.length, puzzle.wins) == (0, ("j8",))
    assert finish(is_solution(puzzle, points("j8")))
    assert not finish(is_solution(puzzle, points("e8")))
    assert ruling(puzzle.board, "e8", 0) == Ruling(Verdict.LOSES, (Point.parse("j8"),), 1)
    assert finish(answer(puzzle.board, 0, Point.parse("j8"))).line == (Point.parse("j8"),)


@pytest.mark.parametrize(
    ("moves", "solves"),
    [
        ("h6 i6 h9 h10 h5", True),
        ("h6 i6 h5 h9 h4", True),
        ("h6 i6 h9", False),
        ("i6 a1 h6", False),
        ("h6 i6 a1 a2 h9 h10 h5", False),
        ("h6 h6", False),
        ("", False),
    ],
)
def test_a_try_counts_only_if_every_move_was_right(moves, solves):
    assert finish(is_solution(make_puzzle(FOUR_THREE), points(moves))) is solves


def test_a_move_that_is_not_listed_is_proved_when_it_is_played():
    quiet = [p for p in shipped().puzzles if Theme.QUIET_MOVE in p.themes and p.length == 4]
    for puzzle in quiet[:3]:
        assert ruling(puzzle.board, puzzle.wins[0], 4).verdict is Verdict.RIGHT, puzzle.id
    assert quiet


@pytest.mark.parametrize("seed", range(12))
def test_the_defender_resists_for_the_whole_length_and_refutations_hold(seed):
    rng = Random(seed)
    puzzle = rng.choice([p for p in shipped().puzzles if 2 <= p.length <= 4])
    start = puzzle.board
    for first in puzzle.wins:
        line = finish(solution(start, puzzle.length, Point.parse(first)))
        assert len(line) == 2 * puzzle.length - 1, puzzle.id
        assert Game.from_board(start, line).outcome.winner is puzzle.to_move
    wrong = rng.choice([str(p) for p in start.empty_points() if str(p) not in puzzle.wins])
    found = ruling(start, wrong, puzzle.length)
    assert found.verdict in (Verdict.STOPPED, Verdict.LOSES, Verdict.SLOWER), puzzle.id
    if found.verdict is not Verdict.SLOWER:
        after = Game.from_board(start, [wrong, found.line[0]])
        proof = Prover(after.board).find(puzzle.length - 1, 1, Allowance(100_000))
        assert after.outcome or not finish(proof), puzzle.id
