"""Tournaments in a list."""

from collections.abc import Iterable

import htpy as h

from backend.wire.tournaments import Stage, Summary
from web.py.i18n.formats import date_text
from web.py.i18n.language import _
from web.py.online.times import when_text
from web.py.online.words import clock_text
from web.py.tournaments.words import format_text, players_text


def tournament_rows(summaries: Iterable[Summary], now: float) -> h.Node:
    return [
        h.a(".row.listed-tournament", href=f"#/tournament/{each.id}", data_tournament=each.id)[
            h.span[
                h.b[h.bdi[each.name]],
                h.small[f"{format_text(each)} · {clock_text(each.clock)}"],
            ],
            h.span(".stage", data_stage=each.status.value)[
                h.b[_stage_text(each, now)], h.small[players_text(each.players)]
            ],
        ]
        for each in summaries
    ]


def _stage_text(summary: Summary, now: float) -> str:
    if summary.status is Stage.PLAYING:
        return _("In play")
    if summary.status is Stage.FINISHED:
        return date_text(summary.ends_at or now)
    return _("Waiting") if summary.starts_at is None else when_text(summary.starts_at, now)
