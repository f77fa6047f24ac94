"""Keeps the engine's advice out of the player's own games against people."""

from collections.abc import Iterable

from backend.wire.lobby import Card
from backend.wire.rooms import Status
from engine.openings.rule import Opening
from engine.rules import Board, Point
from web.py.i18n.language import _
from web.py.online.home_feed import HomeFeed
from web.py.shell.app import App
from web.py.shell.errors import RefusalError

# Fewer stones than this recur by chance in any game.
_LEAST_STONES = 6
# Except in Swap2, where the choice of a side is made on three.
_LEAST_IN_SWAP2 = 3


def enforce_fair_play(app: App) -> None:
    feed = app.shared(HomeFeed)

    def refuse_if_in_play(board: Board) -> None:
        if is_in_play(board, feed.home.rooms):
            raise RefusalError(
                _("This is a game that you are playing. The engine waits until it ends.")
            )

    app.computer.before_advice = refuse_if_in_play


def is_in_play(board: Board, rooms: Iterable[Card]) -> bool:
    """Whether the board is the position of one of these games, or grows out of it."""
    for room in rooms:
        if room.status is Status.PLAYING and room.settings.size == board.size:
            points = list(map(Point.parse, room.moves))
            contained = board.x >= set(points[::2]) and board.o >= set(points[1::2])
            is_same = len(board.x) + len(board.o) == len(points)
            is_swap2 = is_same and room.settings.opening is Opening.SWAP2
            if contained and len(points) >= (_LEAST_IN_SWAP2 if is_swap2 else _LEAST_STONES):
                return True
    return False
