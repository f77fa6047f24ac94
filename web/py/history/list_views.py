"""A game as a row of a list, and a score. Profiles and My games show them too."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.openings.rule import Opening
from engine.rules import Board
from web.py.board.opening_words import opening_name
from web.py.history.entries import Entry, Kind, Result
from web.py.history.filters import Score
from web.py.history.positions import unchecked_game
from web.py.history.words import kind_text, opponent_name, own_result_text, result_text, size_text
from web.py.i18n import language
from web.py.i18n.formats import date_text, number_text
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.words import change_tag
from web.py.play.characters import face
from web.py.ui.controls import icon
from web.py.ui.icons import Icon

_LEAST_SPAN = 7


def game_rows(games: Iterable[Entry]) -> h.Element:
    return h.div(".past-games")[(_row(game, language.current()) for game in games)]


@lru_cache(maxsize=1024)
def _row(game: Entry, _language: str) -> Markup:
    result, online = game.own_result, game.online
    change = online.player(game.side).rating_change if online and game.side else None
    facts = [
        game.kind is not Kind.TWO_PEOPLE and kind_text(game.kind),
        size_text(game.size),
        game.opening is not Opening.FREE and opening_name(game.opening),
    ]
    return Markup(
        h.a(".past-game", href=f"#/game/{game.id}", data_game=game.id)[
            h.span(".miniature")[
                _miniature(unchecked_game(game).board), face(game.level) if game.level else None
            ],
            h.span(".about")[
                h.b[h.bdi[opponent_name(game)]],
                h.small[(h.span[fact] for fact in facts if fact)],
                h.small[date_text(game.ended_at)],
            ],
            h.span(".outcome", data_result=result and result.value)[
                h.b[own_result_text(game)], change_tag(change)
            ],
        ]
    )


def _miniature(board: Board) -> h.Element:
    """The square that holds the stones. The whole board would be too small to read."""
    cols, rows = zip(*(board.x | board.o or {board.centre}), strict=True)
    span = max(max(cols) - min(cols) + 2, max(rows) - min(rows) + 2, _LEAST_SPAN)
    left, top = (min(cols) + max(cols) - span) / 2, -(min(rows) + max(rows) + span) / 2
    crosses = "".join(f"M{c} {-r}m-.27-.27l.54.54m0-.54l-.54.54" for c, r in sorted(board.x))
    rings = "".join(f"M{c} {-r}m-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0" for c, r in sorted(board.o))
    last = board.size - 1
    lines = "".join(f"M0 {-i}h{last}M{i} 0v{-last}" for i in range(board.size))
    return h.svg(viewBox=f"{left} {top} {span} {span}", aria_hidden="true")[
        h.path(".lines", d=lines), h.path(".x", d=crosses), h.path(".o", d=rings)
    ]


def portrait(game: Entry) -> h.Node:
    """Of the opponent."""
    if opponent := game.opponent:
        return h.span(".portrait")[avatar(opponent.person)]
    return h.span(".portrait")[face(game.level) if game.level else icon(Icon.ME)]


def score_view(score: Score) -> h.Element:
    counts = list(zip(Result, score, strict=True))
    return h.div(".record")[
        h.dl[
            (
                h.div(data_result=result.value)[h.dt[result_text(result)], h.dd[number_text(count)]]
                for result, count in counts
            )
        ],
        h.svg(viewBox=f"0 0 {sum(score) or 1} 1", preserveAspectRatio="none", aria_hidden="true")[
            (
                h.rect(data_result=result.value, x=sum(score[:i]), width=count, height=1)
                for i, (result, count) in enumerate(counts)
            )
        ],
    ]


def head_to_head(latest: Entry, score: Score, *more: h.Node) -> h.Element:
    name = f"\u2068{opponent_name(latest)}\u2069"
    return h.section(".card.head-to-head")[
        h.div[portrait(latest), h.h2[_("Your score against {name}").format(name=name)]],
        score_view(score),
        more,
    ]
