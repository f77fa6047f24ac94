"""From a position to a puzzle: proved, themed and rated. Needs NumPy, for the rating."""

from collections.abc import Sequence

from engine.rules import Board, Point
from engine.slices import finish
from puzzles.difficulty import first_rating
from puzzles.identity import puzzle_id
from puzzles.judging import MOST_WORK, is_solution, solution
from puzzles.puzzle import Puzzle, Theme, names
from puzzles.survey import Flaw, only_defence, survey
from puzzles.themes import themes_of_defence, themes_of_win


def make_puzzle(board: Board, nodes: int = MOST_WORK) -> Puzzle | Flaw:
    found = finish(survey(board, nodes))
    if isinstance(found, Flaw):
        return found
    line = finish(solution(board, found.length, found.wins[0]))
    if not line:
        return Flaw.TOO_DEEP
    puzzle = _puzzle(board, found.length, found.wins, line, themes_of_win(board, line))
    # A player's later moves are judged with less work than the survey had.
    return puzzle if finish(is_solution(puzzle, list(line))) else Flaw.TOO_DEEP


def make_defence(board: Board, nodes: int = MOST_WORK) -> Puzzle | None:
    move = finish(only_defence(board, nodes))
    return _puzzle(board, 0, [move], [move], themes_of_defence(board, move)) if move else None


def _puzzle(
    board: Board,
    length: int,
    wins: Sequence[Point],
    line: Sequence[Point],
    themes: tuple[Theme, ...],
) -> Puzzle:
    return Puzzle(
        id=puzzle_id(board),
        size=board.size,
        x=names(board.x),
        o=names(board.o),
        to_move=board.turn,
        length=length,
        wins=names(wins),
        themes=themes,
        rating=first_rating(board, line, wins),
    )
