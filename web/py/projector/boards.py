"""A board that is only looked at."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import Game
from web.py.board.drawing import stones
from web.py.board.frame import Frame, padded
from web.py.board.picture import Picture
from web.py.board.views import coordinates, paper, strokes

_CLOSE_UP_MARGIN = 2


def _whole(size: int) -> str:
    """With room for the coordinates."""
    margin = 0.04 * size
    return f"{-margin:g} 0 {size + margin:g} {size + margin:g}"


def _close_up(picture: Picture) -> str:
    """The stones of a small board could not be made out from afar."""
    size = picture.board.size
    frame = Frame.around(size, padded(picture.points, _CLOSE_UP_MARGIN))
    return f"{frame.col} {size - frame.row - frame.span} {frame.span} {frame.span}"


@lru_cache(maxsize=32)
def live_board(size: int, moves: tuple[str, ...], *, labelled: bool = False) -> Markup:
    """With the last move and any five marked. A wall draws again only the boards that changed."""
    game = Game.new(size)
    for move in moves:
        game = game.play(move)
    picture = Picture.of(game)
    last = picture.last
    return Markup(
        h.svg(
            ".diagram", viewBox=_whole(size) if labelled else _close_up(picture), aria_hidden="true"
        )[
            paper(size),
            labelled and coordinates(size),
            last and h.circle(".last", cx=f"{last.col}.5", cy=f"{size - last.row - 0.5}", r=".52"),
            strokes([stroke for stroke in picture.strokes if stroke.kind == "win"], size),
            stones(picture.board, size),
            strokes([stroke for stroke in picture.strokes if stroke.kind == "dead"], size),
        ]
    )
