"""Lines of conditional moves. Pure."""

from backend.errors import RefusedError, require
from backend.wire.correspondence import LINE_MOVES_MAX, LINES_MAX, Line
from backend.wire.errors import ErrorCode
from engine.rules import Board, InvalidPointError, OccupiedError, OffBoardError, Point


def checked(board: Board, lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """The lines as the server writes points, with no repeats."""
    require(len(lines) <= LINES_MAX, ErrorCode.BAD_PLAN)
    tidy = tuple(dict.fromkeys(_played_out(board, line) for line in lines))
    answers: dict[Line, str] = {}
    for line in tidy:
        for ply in range(1, len(line), 2):
            require(answers.setdefault(line[:ply], line[ply]) == line[ply], ErrorCode.BAD_PLAN)
    return tidy


def answer(lines: tuple[Line, ...], played: str) -> tuple[str | None, tuple[Line, ...]]:
    """The answer to `played`, if there is one, and the lines that go on from there."""
    fitting = [line for line in lines if line[0] == played]
    return fitting[0][1] if fitting else None, tuple(line[2:] for line in fitting if line[2:])


def _played_out(board: Board, line: Line) -> Line:
    require(0 < len(line) <= LINE_MOVES_MAX and len(line) % 2 == 0, ErrorCode.BAD_PLAN)
    try:
        points = [Point.parse(name) for name in line]
        for count, point in enumerate(points, 1):
            board = board.play(point)
            require(count == len(points) or not board.outcome_after(point), ErrorCode.BAD_PLAN)
    except (InvalidPointError, OffBoardError, OccupiedError):
        raise RefusedError(ErrorCode.BAD_PLAN) from None
    return tuple(map(str, points))
