"""The chart of who is ahead, move by move, and its key."""

import htpy as h

from engine.review import Review
from engine.rules import Side
from web.py.history.entries import Entry
from web.py.history.words import player_name
from web.py.i18n.language import _
from web.py.review.actions import JUMP
from web.py.review.words import ahead_text

_HEIGHT = 20
_MOST_NUMBERS = 9


def chart(review: Review, ply: int, mine: Side | None, entry: Entry | None) -> h.Node:
    """The line rises while the player is ahead, or X if neither side is theirs."""
    upper = mine or Side.X
    columns, middle = len(review.chances), _HEIGHT / 2
    scores = [each.score if upper is Side.X else 1 - each.score for each in review.chances]
    depths = [round(_HEIGHT * (1 - score), 1) for score in scores]

    def area(side: Side) -> h.Node:
        """Between the line and the middle, in the colour of the side that is ahead."""
        keep = min if side is upper else max
        edge = "".join(f"L{i}.5 {keep(depth, middle)}" for i, depth in enumerate(depths))
        end = 0 if side is upper else _HEIGHT
        won = [i for i, each in enumerate(review.chances) if each.proved and depths[i] == end]
        proved = "".join(f"M{i} {middle}h1V{end}h-1z" for i in won)
        return [
            h.path(f".estimate.{side.value}", d=f"M.5 {middle}{edge}V{middle}z"),
            h.path(f".proved.{side.value}", d=proved) if proved else None,
        ]

    def leader(side: Side) -> h.Element:
        name = (
            player_name(entry, side, _("You"))
            if entry and (entry.online or entry.side is side.other)
            else None
        )
        text = ahead_text(side, mine, None if side is mine else name)
        return h.span(f".{side.value}", title=text)[text]

    def across(move: int) -> str:
        return f"{100 * (move + 0.5) / columns:.1f}%"

    def mark(move: int, *, is_turn: bool) -> h.Element:
        down = f"{25 + 50 * depths[move] / _HEIGHT:.0f}%"
        return h.g(class_={"slip": True, "turn": is_turn})[
            h.circle(cx=across(move), cy=down, r=6), h.text(x=across(move), y=down, dy=".35em")["?"]
        ]

    step = next(step for step in (1, 2, 5, 10, 20, 50) if columns <= step * _MOST_NUMBERS + 1)
    label = _("Winning chances, move by move. Full colour is proved; pale colour is an estimate.")
    return [
        h.div(".leaders")[
            map(leader, (upper, upper.other)),
            h.span[_("Move")],
        ],
        h.svg(".chart", role="img", aria_label=label)[
            h.title[label],
            h.svg(height="72%")[
                h.rect(".ground", width="100%", height="100%", rx=4),
                h.svg(viewBox=f"0 0 {columns} {_HEIGHT}", preserveAspectRatio="none")[
                    map(area, Side),
                    h.path(".level", d=f"M0 {middle}H{columns}"),
                    h.path(".now", d=f"M{ply}.5 0V{_HEIGHT}"),
                    (
                        h.rect(JUMP(i).attributes, x=i, width=1, height=_HEIGHT)
                        for i in range(columns)
                    ),
                ],
                (
                    mark(each.ply + 1, is_turn=each is review.turning_point)
                    for each in review.moments
                ),
            ],
            (h.text(x=across(move), y="97%")[move] for move in range(step, columns, step)),
        ],
    ]


def chart_key(*, with_mistakes: bool) -> h.Element:
    return h.p("#key")[
        with_mistakes
        and [
            h.span[h.i(".slip")["?"], _("Mistake")],
            h.span[h.i(".slip.turn")["?"], _("Turning point")],
        ],
        h.span[h.i(".proved"), _("Proved")],
        h.span[h.i(".estimate"), _("Estimate")],
    ]
