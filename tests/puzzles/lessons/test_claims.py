"""Every sentence of every lesson is true."""

from math import inf

import pytest

from engine.reasons import Reason
from engine.rules import Game, Point, Side, lines
from engine.shapes import Shape
from engine.slices import finish
from engine.thinking import Effort, analyse
from puzzles.collection import shipped
from puzzles.lessons.claims import (
    Answers,
    Even,
    Forces,
    HoldsAt,
    Makes,
    Result,
    Room,
    Row,
    Safe,
    WinsAt,
)
from puzzles.lessons.lesson import Diagram, points
from puzzles.lessons.library import CHAPTERS, LESSONS, lesson_for
from puzzles.proving import Prover
from puzzles.puzzle import Theme
from tests.diagrams import winning_points
from tests.puzzles.lessons.proofs import (
    can_force_a_win,
    holding_moves,
    shapes_made,
    to_move,
    winning_moves,
    work,
)

STEPS = [
    pytest.param(lesson, index, id=f"{lesson.id}-{index + 1}")
    for lesson in LESSONS.values()
    for index in range(len(lesson.steps))
]


def forces(board, side, length):
    starts = [board] if board.turn is side else map(board.play, board.empty_points())
    return all(
        not start.outcome() and finish(Prover(start).find(length, length, work()))
        for start in starts
    )


def fives_through(board, point):
    stretches = (line[i : i + 5] for line in lines(board.size) for i in range(len(line) - 4))
    filled = (Diagram(" ".join(map(str, five))).game for five in stretches if point in five)
    return sum(game.outcome is not None for game in filled)


def prove(claim, game):
    board = game.board
    match claim:
        case Result(outcome):
            assert board.outcome() is outcome
        case Row(length, open_ends):
            runs = board.runs_through(game.moves[-1])
            assert (length, open_ends) in [(len(run.points), run.open_ends) for run in runs]
        case Makes(shapes):
            made = shapes_made(game.until(len(game.moves) - 1).board, game.moves[-1])
            assert tuple(s for s in made if s >= min((*shapes, Shape.OPEN_THREE))) == shapes
        case WinsAt(side, names, within):
            assert winning_moves(to_move(board, side), within) == set(points(names))
        case HoldsAt(names):
            assert holding_moves(board) == set(points(names))
        case Answers(names):
            foe, empty = board.turn.other, board.empty_points()
            assert {p for p in empty if not winning_points(board.play(p), foe)} == set(
                points(names)
            )
        case Forces(side, length):
            assert forces(board, side, length)
            assert length == 1 or not forces(board, side, length - 1)
        case Safe(side):
            assert not can_force_a_win(to_move(board, side.other))
        case Room(name, fives):
            assert fives_through(board, Point.parse(name)) == fives
        case Even():
            assert abs(finish(analyse(board, Effort(400, 100), inf)).value) < 0.07
        case _:
            pytest.fail(f"nothing proves {claim}")


@pytest.mark.parametrize(("lesson", "index"), STEPS)
def test_a_step_claims_only_what_is_true(lesson, index):
    assert lesson.steps[index].claims
    for claim in lesson.steps[index].claims:
        prove(claim, lesson.game_at(index))


@pytest.mark.parametrize(
    "claim",
    [
        Row(4, 1),
        Makes((Shape.OPEN_FOUR,)),
        WinsAt(Side.X, "h5"),
        HoldsAt("c5 h5"),
        Answers("c5"),
        Forces(Side.X, 1),
        Safe(Side.O),
        Room("a6", 8),
    ],
    ids=repr,
)
def test_a_claim_that_suits_another_rule_is_caught(claim):
    looks_open = Game.from_board(Diagram("d5 e5 f5", "b5").game.board, ["g5"])
    with pytest.raises(AssertionError):
        prove(claim, looks_open)


def test_an_opening_that_favours_a_side_is_not_even():
    with pytest.raises(AssertionError):
        prove(Even(), Diagram("e5 f5", "a1", Side.O).game)


@pytest.mark.parametrize("subject", [*Reason, *Theme], ids=str)
def test_one_lesson_explains_each_hint_and_each_theme(subject):
    assert sum(subject in lesson.explains for lesson in LESSONS.values()) == 1


def test_a_hint_against_a_mere_pair_leads_to_no_lesson_on_threes():
    assert lesson_for(Reason.HINDERS).id == "crossing"


def test_the_library_is_whole_and_no_lesson_hides_another():
    assert len(LESSONS) == sum(len(chapter.lessons) for chapter in CHAPTERS) >= 20
    assert all(len(lesson.exercises) == 3 for lesson in LESSONS.values())


def test_each_lesson_leads_to_puzzles_that_exist():
    themes = {theme for puzzle in shipped().puzzles for theme in puzzle.themes}
    assert {lesson.theme for lesson in LESSONS.values()} <= themes
