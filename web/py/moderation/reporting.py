"""The dialog in which a player reports someone."""

from collections.abc import Sequence

import htpy as h

from backend.wire.accounts import Person
from backend.wire.moderation import NewReport, Offence
from backend.wire.profiles import FinishedGame
from web.py.i18n.language import _
from web.py.moderation.actions import ACCUSED, OFFENCE, REPORT_FORM, REPORTED_GAME, NoteFields
from web.py.moderation.notes import note_field
from web.py.moderation.words import offence_options, winner_text
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.online.times import when_text
from web.py.online.words import name_of
from web.py.shell.app import App
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import choice, form
from web.py.ui.layout import Dialog


class ReportDialog:
    def __init__(self, app: App) -> None:
        self._app, self._api = app, app.shared(Session).api
        self._suspects: Sequence[Person] = ()
        self._accused, self._offence = "", Offence.ABUSE
        self._room: str | None = None
        self._puzzle: str | None = None
        self._game: str | None = None
        self._games: list[FinishedGame] | None = None
        """To choose from. None if the report has evidence of its own."""
        app.dispatcher.add(self)

    async def open(
        self,
        *suspects: Person,
        room: str | None = None,
        puzzle: str | None = None,
        game: str | None = None,
    ) -> None:
        """The player chooses among `suspects`, if there are several."""

        async def ask() -> None:
            accused, games = suspects[0].id, None
            if not (room or puzzle or game):
                games = await self._api.get(f"me/opponents/{accused}/games", list[FinishedGame])
            self._suspects, self._accused, self._games = suspects, accused, games
            self._room, self._puzzle = room, puzzle
            self._game = games[0].id if games else game
            self._offence = Offence.CHEATING if game else Offence.ABUSE
            self._app.overlays.open_dialog(self._view)

        await self._app.shared(SignInPrompt).then(ask)

    def _view(self) -> Dialog:
        names = {person.id: h.bdi[name_of(person)] for person in self._suspects}
        return Dialog(
            _("Report"),
            [
                len(names) > 1 and choice(_("Player"), ACCUSED, names, self._accused),
                choice(_("Reason"), OFFENCE, offence_options(), self._offence),
                h.div[self._offence is Offence.CHEATING and self._which_game()],
                form(REPORT_FORM, _("Send"), note_field(_("What happened?"))),
            ],
        )

    def _which_game(self) -> h.Node:
        if self._games is None:
            return not self._puzzle and h.p(".detail")[_("The game goes with your report.")]
        if not self._games:
            return h.p(".detail")[_("To send a game too, report from that game's page.")]
        now = self._app.shared(HomeFeed).now()
        games = {
            game.id: [
                when_text(game.ended_at, now),
                h.small[winner_text(game.result, game.x.user, game.o.user)],
            ]
            for game in self._games
        }
        return choice(_("Which game?"), REPORTED_GAME, games, self._game or "")

    @ACCUSED.handler
    def do_accused(self, user: str) -> None:
        self._accused = user

    @OFFENCE.handler
    def do_offence(self, offence: Offence) -> None:
        self._offence = offence

    @REPORTED_GAME.handler
    def do_game(self, game: str) -> None:
        self._game = game

    @REPORT_FORM.handler
    async def submit_report(self, fields: NoteFields) -> None:
        game = self._game if self._games is None or self._offence is Offence.CHEATING else None
        evidence = self._room, self._puzzle, game
        report = NewReport(self._accused, self._offence, fields.note, *evidence)
        await self._api.send("POST", "reports", report)
        self._app.overlays.close_dialog()
        self._app.overlays.tell(_("Thank you. A moderator will see your report."))
