"""The screens at `#/tournaments` and `#/tournaments/new`."""

from time import time

import htpy as h

from backend.wire.tournaments import Kind, TournamentId
from engine.openings.rule import Opening
from web.py.i18n.language import _
from web.py.online.screen import OnlineScreen
from web.py.shell.app import App
from web.py.sign_in.prompt import SignInPrompt
from web.py.tournaments import actions
from web.py.tournaments.actions import TournamentFields
from web.py.tournaments.form import Draft, form_view
from web.py.tournaments.listing import tournament_rows
from web.py.tournaments.results import TournamentLists
from web.py.ui.controls import card


class TournamentsScreen(OnlineScreen):
    poll_seconds = 30

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._draft = Draft()

    @property
    def _is_creating(self) -> bool:
        return self.argument == "new"

    async def load(self) -> None:
        if not self._is_creating:
            self._lists = await self.app.shared(TournamentLists).load()

    def view(self) -> h.Node:
        if self._is_creating:
            return form_view(self._draft, time())
        mine, now = self._lists.mine, self._lists.now
        own = {each.id for each in mine}
        others = [each for each in self._lists.listed if each.id not in own]
        return [
            h.h1[_("Tournaments")],
            card(
                None,
                h.p[_("For a class or a club. Players join with one link, and need no account.")],
                h.a(".button.primary", href="#/tournaments/new")[_("Create a tournament")],
            ),
            card(_("Mine"), tournament_rows(mine, now)) if mine else None,
            card(_("Open to everyone"), tournament_rows(others, now)) if others else None,
        ]

    @actions.KIND.handler
    def do_kind(self, kind: Kind) -> None:
        self._draft.kind = kind

    @actions.LENGTH.handler
    def do_length(self, length: int) -> None:
        if self._draft.kind is Kind.SWISS:
            self._draft.rounds = length
        else:
            self._draft.minutes = length

    @actions.CLOCK.handler
    def do_clock(self, clock: str) -> None:
        self._draft.clock = clock

    @actions.SIZE.handler
    def do_size(self, size: int) -> None:
        self._draft.size = size

    @actions.OPENING.handler
    def do_opening(self, opening: Opening) -> None:
        self._draft.opening = opening

    @actions.RATED.handler
    def do_rated(self, answer: bool) -> None:
        self._draft.rated = answer

    @actions.LISTED.handler
    def do_listed(self, answer: bool) -> None:
        self._draft.listed = answer

    @actions.SCHEDULED.handler
    def do_scheduled(self, answer: bool) -> None:
        self._draft.scheduled = answer

    @actions.CREATE_FORM.handler
    async def submit_tournament(self, fields: TournamentFields) -> None:
        new = self._draft.completed(fields)

        async def create() -> None:
            made = await self.api.post("tournaments", new, TournamentId)
            # Back then leads to the list, and not to a form that would make a second one.
            if self.app.router.screen is self:
                self.app.router.show_address("tournaments")
            self.app.router.go(f"tournament/{made.id}")

        await self.app.shared(SignInPrompt).then(create)
