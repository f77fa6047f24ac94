"""A person's results in tournaments."""

from collections.abc import Sequence
from urllib.parse import quote

import htpy as h

from backend.wire.tournaments import Placing, Stage, Tournaments
from web.py.i18n.formats import date_text
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.events import TournamentFinished
from web.py.tournaments.podium import rank_badge
from web.py.tournaments.words import kind_name, players_text, score_text
from web.py.ui.controls import card


async def load_results(app: App, user: str) -> list[Placing]:
    """The player's own count for their quests, since they may have left before the end."""
    session = app.shared(Session)
    placings = await session.api.get(f"placings/{quote(user, safe='')}", list[Placing])
    if user == session.user_id:
        for each in reversed(placings):
            if each.id:
                app.publish(TournamentFinished(each.id, each.rank, each.players, each.played))
    return placings


class TournamentLists:
    """Fetches the lists, and catches up on the results that they reveal."""

    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self._told: set[tuple[str, str]] = set()

    async def load(self) -> Tournaments:
        lists = await self._session.api.get("tournaments", Tournaments)
        if me := self._session.user_id:
            finished = {(me, each.id) for each in lists.mine if each.status is Stage.FINISHED}
            if finished - self._told:
                await load_results(self._app, me)
                self._told |= finished
        return lists


def results_card(placings: Sequence[Placing]) -> h.Node:
    return card(_("Tournaments"), [_row(each) for each in placings]) if placings else None


def _row(placing: Placing) -> h.Element:
    facts = (kind_name(placing.kind), players_text(placing.players), date_text(placing.at))
    row = h.a(".row", href=f"#/tournament/{placing.id}") if placing.id else h.div(".row")
    return row[
        rank_badge(placing.rank),
        h.span[h.b[h.bdi[placing.name]], h.small[" · ".join(facts)]],
        h.b(".points-won")[score_text(placing.score)],
    ]
