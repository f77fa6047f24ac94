"""What a file says of one game, whatever its format, and how that is judged under our rule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.files.problems import GameFileError, Problem
from engine.files.records import Note, Record, Remark, tidy_name
from engine.rules import DEFAULT_SIZE, SIZES, Board, Game, Outcome, Point, Side


class Stone(NamedTuple):
    side: Side
    point: Point
    written: str
    line: int
    move: int | None
    """Counted from 1, or None for a set-up stone."""


@dataclass
class Transcript:
    size: int
    stones: list[Stone] = field(default_factory=list)
    names: dict[Side, str] = field(default_factory=dict)
    result: Outcome | None = None
    turn: Side | None = None
    """Who is to move, if the last stone was set up rather than played."""


def mover(move: int) -> Side:
    """Who plays the move with this number, from 1, in a game from the empty board."""
    return Side.X if move % 2 else Side.O


def checked_size(width: int, height: int, line: int | None) -> int:
    if width != height or width not in SIZES:
        raise GameFileError(Problem.UNSUPPORTED_SIZE, line, size=f"{width}x{height}")
    return width


def fitting_size(given: int | None, coordinates: Iterable[int]) -> int:
    """The size of a game whose file has none, from its columns and rows counted from 0."""
    if given is not None:
        return checked_size(given, given, None)
    needs_more = any(DEFAULT_SIZE <= coordinate < max(SIZES) for coordinate in coordinates)
    return max(SIZES) if needs_more else DEFAULT_SIZE


def ends_in_five(moves: Sequence[Point]) -> bool:
    """Whether the last of these moves, made in turn, wins under the simplest rule of Gomoku."""
    board = Board(max(SIZES), frozenset(moves[::-2]))
    return bool(moves) and any(len(run.points) >= 5 for run in board.runs_through(moves[-1]))


def judge(transcript: Transcript) -> Record:
    size, stones = transcript.size, transcript.stones
    if illegal := _illegal_last_move(size, stones):
        stones = stones[:-1]
    end = _end(size, stones)
    start = _start(stones[:end])
    set_up, moves = stones[:start], stones[start:end]
    turn = moves[0].side if moves else transcript.turn or _turn_by_count(set_up)
    board = _board(size, stones[:end], moves[-1].side.other if moves else turn)
    points = tuple(stone.point for stone in moves)
    game = Game(_board(size, set_up, turn), points, board, board.outcome())

    notes = []
    if skipped := _last_move(set_up):
        notes.append(Note(Remark.STARTS_LATER, skipped))
    if dropped := len(stones) - end:
        notes.append(Note(Remark.PLAYED_ON, _last_move(stones[:end]), dropped, actual=game.outcome))
    # An illegal move loses, so the file's result is no news then.
    if illegal:
        notes.append(illegal)
    elif transcript.result not in (None, game.outcome):
        notes.append(Note(Remark.RESULT_DIFFERS, claimed=transcript.result, actual=game.outcome))
    x_name, o_name = (tidy_name(transcript.names.get(side)) for side in Side)
    return Record(game, x_name, o_name, tuple(notes))


def _illegal_last_move(size: int, stones: list[Stone]) -> Note | None:
    """Referees write down the move that lost the game. Any other illegal stone is an error."""
    try:
        _check_points(size, stones)
    except GameFileError as error:
        if error.move in (None, 1) or error.move != stones[-1].move:
            raise
        return Note(Remark.ILLEGAL_LAST_MOVE, error.move, point=error.point)
    return None


def _check_points(size: int, stones: list[Stone]) -> None:
    board, taken = Board(size), set()
    for _, point, written, line, move in stones:
        if point not in board:
            raise GameFileError(Problem.OFF_BOARD, line, move, written, f"{size}x{size}")
        if point in taken:
            raise GameFileError(Problem.REPEATED_POINT, line, move, str(point))
        taken.add(point)


def _end(size: int, stones: list[Stone]) -> int:
    """How many of the stones are down when the game is won, or all of them.

    A file may hold 300,000 moves, too many to play one by one on the page's thread. Runs only
    grow, so a winning stone is at least the fifth of some long run on the last board.
    """
    order = {stone.point: index for index, stone in enumerate(stones)}
    suspects = {
        index
        for run in _board(size, stones).long_runs()
        for index in sorted(order[point] for point in run.points)[4:]
    }
    for index in sorted(suspects):
        end = index + 1
        # Set-up stones go down together, so a five among them may be dead from the start.
        while end < len(stones) and not (stones[index].move or stones[end].move):
            end += 1
        if _board(size, stones[:end]).outcome_after(stones[index].point):
            return end
    return len(stones)


def _start(stones: list[Stone]) -> int:
    """Where the last stretch of moves made in turn begins. A `Game` can hold no other."""
    start, following = len(stones), None
    while start and stones[start - 1].move and stones[start - 1].side is not following:
        start -= 1
        following = stones[start].side
    return start


def _board(size: int, stones: list[Stone], turn: Side = Side.X) -> Board:
    x, o = (frozenset(stone.point for stone in stones if stone.side is side) for side in Side)
    return Board(size, x, o, turn)


def _turn_by_count(stones: list[Stone]) -> Side:
    return Side.O if 2 * sum(stone.side is Side.X for stone in stones) > len(stones) else Side.X


def _last_move(stones: list[Stone]) -> int:
    return max((stone.move or 0 for stone in stones), default=0)
