"""Keeps the engine's advice out of the player's own games against people."""

from collections.abc import Iterable

from backend.wire.lobby import Card
from backend.wire.rooms import Status
from engine.rules import Board, Point

# Fewer stones than this recur by chance in any game.
_LEAST_STONES = 6


def is_in_play(board: Board, rooms: Iterable[Card]) -> bool:
    """Whether the board is the position of one of these games, or grows out of it."""
    for room in rooms:
        if room.status is Status.PLAYING and room.settings.size == board.size:
            points = list(map(Point.parse, room.moves))
            contained = board.x >= set(points[::2]) and board.o >= set(points[1::2])
            if contained and len(points) >= _LEAST_STONES:
                return True
    return False
