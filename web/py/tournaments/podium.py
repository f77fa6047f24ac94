"""The first three places."""

from collections.abc import Sequence

import htpy as h

from backend.wire.tournaments import Standing
from web.py.online.avatars import avatar
from web.py.online.words import name_of
from web.py.tournaments.words import score_text
from web.py.ui.controls import icon
from web.py.ui.icons import Icon


def rank_badge(rank: int, *, medal: bool = True) -> h.Element:
    return h.b(".rank-badge", data_medal=rank if medal and rank <= 3 else None)[rank]


def podium(best: Sequence[Standing]) -> h.Node:
    """Those who share a rank stand equally high."""
    steps = [
        h.li(data_medal=row.rank)[
            row.rank == 1 and icon(Icon.LEADERS),
            avatar(row.user),
            h.b[h.bdi[name_of(row.user)]],
            h.div[h.strong[row.rank], h.span[icon(Icon.STAR), score_text(row.score)]],
        ]
        for row in best
    ]
    return h.ol(".podium", data_steps=len(steps))[steps] if steps else None
