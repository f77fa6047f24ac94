"""The tournaments' card in the lobby."""

from contextlib import suppress

import htpy as h

from backend.wire.tournaments import Stage, Tournaments
from web.py.i18n.language import _
from web.py.online.api import ApiError
from web.py.shell.app import App
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.tournaments.listing import tournament_rows
from web.py.tournaments.results import TournamentLists
from web.py.ui.controls import card, link_button

_SHOWN = 3
_RETRY_SECONDS = 4
_RETRY_SECONDS_MAX = 60


class TournamentsCard:
    """The lobby tells it when it comes into view, and when it goes."""

    def __init__(self, app: App) -> None:
        self._loader, self._work = app.shared(TournamentLists), TaskSlot(app.tasks)
        self._lists = Tournaments((), (), 0)

    def enter(self) -> None:
        self._work.start(self._load())

    def leave(self) -> None:
        self._work.stop()

    async def _load(self) -> None:
        # The lobby says when the server cannot be reached.
        with suppress(ApiError):
            self._lists = await retry(self._loader.load, _RETRY_SECONDS, up_to=_RETRY_SECONDS_MAX)

    def view(self) -> h.Node:
        lists = self._lists
        by_id = {each.id: each for each in lists.mine + lists.listed}
        current = [each for each in by_id.values() if each.status is not Stage.FINISHED]
        return card(
            _("Tournaments"),
            tournament_rows(current[:_SHOWN], lists.now),
            h.div(".buttons.stretched")[
                link_button(_("Create a tournament"), "tournaments/new"),
                len(by_id) > len(current[:_SHOWN]) and link_button(_("Show more"), "tournaments"),
            ],
        )
