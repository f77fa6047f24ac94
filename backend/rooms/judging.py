"""What the rule says of a move."""

from functools import cache, lru_cache

from backend.errors import RefusedError
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Room
from engine.rules import (
    DIRECTIONS,
    Board,
    InvalidPointError,
    OccupiedError,
    OffBoardError,
    Outcome,
    Point,
)

# A run through a point can win only with this many more stones, within as many steps of it.
_REACH = 4
_point = lru_cache(maxsize=512)(Point.parse)


def board_of(room: Room) -> Board:
    stones = list(map(_point, room.moves))
    return Board(room.size, frozenset(stones[::2]), frozenset(stones[1::2]), room.turn)


def judge(room: Room, name: str) -> tuple[str, Outcome | None]:
    """The point's name as it is stored, and how a stone there ends the game, if it does."""
    if _is_quiet(room, name):
        return name, None
    try:
        point = Point.parse(name)
        return str(point), board_of(room).put(point, room.turn).outcome_after(point)
    except InvalidPointError:
        raise RefusedError(ErrorCode.BAD_POINT) from None
    except OffBoardError:
        raise RefusedError(ErrorCode.OFF_BOARD) from None
    except OccupiedError:
        raise RefusedError(ErrorCode.POINT_TAKEN) from None


def _is_quiet(room: Room, name: str) -> bool:
    """Legal, and far from ending the game. That is known in a tenth of the time of a `Board`."""
    moves, lines = room.moves, _lines_near(room.size).get(name)
    if not lines or name in moves or len(moves) + 1 >= room.size**2:
        return False
    own = set(moves[len(moves) % 2 :: 2])
    return all(len(own & line) < _REACH for line in lines)


@cache
def _lines_near(size: int) -> dict[str, list[frozenset[str]]]:
    """For each point of the board, those within reach of it in each direction."""
    names = {point: str(point) for point in Board(size).empty_points()}
    steps = range(-_REACH, _REACH + 1)
    return {
        name: [
            frozenset(filter(None, (names.get(point.step(direction, step)) for step in steps)))
            for direction in DIRECTIONS
        ]
        for point, name in names.items()
    }
