"""The organiser's and the moderator's part of a tournament's screen."""

import re

from backend.wire.tournaments import ChatSwitch, Correction, Standing, Tournament, TournamentId
from engine.rules import Outcome
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.moderation.notes import NotePrompt, with_note
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.tournaments import actions
from web.py.tournaments import organiser_views as views
from web.py.tournaments.feed import TournamentFeed


def row_of(tournament: Tournament | None, user: str) -> Standing | None:
    """None if the row has just left the page on show."""
    rows = tournament.standings if tournament else ()
    return next((row for row in rows if row.user.id == user), None)


class Organising:
    def __init__(self, app: App, feed: TournamentFeed) -> None:
        self._app, self._feed, self._api = app, feed, app.shared(Session).api
        self._correcting = ""
        app.dispatcher.add(self)

    async def _confirmed(self, method: str, what: str, body: object = None) -> None:
        await self._feed.change(method, what, body)
        self._app.overlays.close_dialog()

    @actions.CHAT.handler
    async def do_chat(self, is_open: bool) -> None:
        await self._feed.change("PUT", "chat", ChatSwitch(is_open))

    @actions.REMOVE_PLAYER.handler
    def do_remove_player(self, user: str) -> None:
        if row := row_of(self._feed.tournament, user):
            self._app.overlays.open_dialog(lambda: views.removal_dialog(row.user))

    @actions.CONFIRM_REMOVAL.handler
    async def do_confirm_removal(self, user: str) -> None:
        await self._confirmed("DELETE", f"players/{user}")

    @actions.CORRECT.handler
    def do_correct(self, room: str) -> None:
        games = self._feed.tournament.games if self._feed.tournament else ()
        if game := next((each for each in games if each.room == room), None):
            self._correcting = room
            self._app.overlays.open_dialog(lambda: views.correction_dialog(game))

    @actions.SET_RESULT.handler
    async def do_set_result(self, result: Outcome | None) -> None:
        await self._confirmed("PUT", f"results/{self._correcting}", Correction(result))

    @actions.END.handler
    def do_end(self) -> None:
        self._app.overlays.open_dialog(views.end_dialog)

    @actions.CONFIRM_END.handler
    async def do_confirm_end(self) -> None:
        await self._confirmed("POST", "end")

    @actions.TAKE_DOWN.handler
    def do_take_down(self) -> None:
        self._app.shared(NotePrompt).ask(
            _("End this tournament now?"),
            _("It will be taken off all lists and profiles."),
            _("Remove"),
            lambda note: self._confirmed("DELETE", with_note("listing", note)),
        )

    @actions.RUN_AGAIN.handler
    async def do_run_again(self) -> None:
        made = await self._api.post(f"{self._feed.path}/again", None, TournamentId)
        self._app.router.go(f"tournament/{made.id}")

    @actions.DOWNLOAD.handler
    async def do_download(self, table: str) -> None:
        if tournament := self._feed.tournament:
            text = await self._api.send(
                "GET", f"{self._feed.path}/{table}.csv?lang={language.current()}"
            )
            name = re.sub(r'[\\/:*?"<>|]', " ", tournament.name)
            self._app.device.save_text(f"{name} - {table}.csv", text)
