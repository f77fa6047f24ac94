"""A board that is only looked at."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import Game
from web.py.board.drawing import stones
from web.py.board.picture import Picture
from web.py.board.views import paper, strokes


@lru_cache(maxsize=32)
def live_board(size: int, moves: tuple[str, ...]) -> Markup:
    """With the last move and any five marked. A wall draws again only the boards that changed."""
    game = Game.new(size)
    for move in moves:
        game = game.play(move)
    picture = Picture.of(game)
    last = picture.last
    return Markup(
        h.svg(".diagram", viewBox=f"0 0 {size} {size}", aria_hidden="true")[
            paper(size),
            last and h.circle(".last", cx=f"{last.col}.5", cy=f"{size - last.row - 0.5}", r=".52"),
            strokes([stroke for stroke in picture.strokes if stroke.kind == "win"], size),
            stones(picture.board, size),
            strokes([stroke for stroke in picture.strokes if stroke.kind == "dead"], size),
        ]
    )
