"""The screens at `#/projector/ID` and `#/projector/room/ID`."""

import asyncio
from time import monotonic

import htpy as h

from backend.wire.errors import ErrorCode
from backend.wire.tournaments import Stage, Watch
from web.py.i18n.language import _
from web.py.online.problems import reconnecting_banner
from web.py.online.words import error_text
from web.py.projector.actions import FULL_SCREEN
from web.py.projector.game_views import game_parts
from web.py.projector.spectator import Spectator
from web.py.projector.tournament_views import tournament_parts
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.tournaments.actions import START_ROUND
from web.py.tournaments.feed import TournamentFeed
from web.py.tournaments.organiser_views import start_button
from web.py.tournaments.standings import last_page
from web.py.ui.controls import icon, icon_button, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts

_REGIONS = ("marquee", "stage", "beside", "remote")
_TICK_SECONDS = 0.25
# How long each part of a long list of names stays.
_TURN_SECONDS = 8


class ProjectorScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._feed, self._spectator = TournamentFeed(app), Spectator(app)
        self._room: str | None = None
        self._since = 0.0

    def enter(self, argument: str) -> None:
        kind, slash, room = argument.partition("/")
        self._room, self._since = room if kind == "room" and slash else None, monotonic()
        if self._room is None:
            self._feed.open(argument, Watch(wall=True))
        else:
            self._spectator.watch(self._room)
        self.app.browser.room.wake_lock.keep(True)
        self.start_work(self._tick())

    def refresh(self) -> None:
        if self._room is None:
            self._feed.connect()

    def leave(self) -> None:
        super().leave()
        self._feed.close()
        self._spectator.leave()
        self.app.browser.room.wake_lock.keep(False)
        if not self.app.router.address.startswith("projector/"):
            self.app.device.set_full_screen(False)

    @property
    def _turn(self) -> int:
        return int((monotonic() - self._since) / _TURN_SECONDS)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if self._room is None and (tournament := self._feed.tournament):
                # Before the start everyone looks for their name. Later the leaders matter.
                pages = last_page(tournament) if tournament.status is Stage.WAITING else 1
                self._feed.watch(Watch(page=self._turn % pages + 1, wall=True))
            self.app.renderer.draw_parts(self.parts())

    def parts(self) -> Parts:
        shown = self._tournament_parts() if self._room is None else self._game_parts()
        return dict.fromkeys(_REGIONS) | shown

    def _tournament_parts(self) -> Parts:
        feed, back = self._feed, f"tournament/{self._feed.id}"
        if not (tournament := feed.tournament) or feed.refusal:
            return _nothing_yet(feed.refusal) | self._remote(back)
        own_room = tournament.me.room if tournament.me else None
        return tournament_parts(
            tournament, feed.wall, feed.address, feed.now(), self._turn
        ) | self._remote(
            back,
            feed.is_cut_off and reconnecting_banner(),
            feed.is_organiser and start_button(tournament),
            own_room and link_button(_("Back to the game"), f"room/{own_room}"),
            tournament.again and link_button(_("Next tournament"), f"projector/{tournament.again}"),
        )

    def _game_parts(self) -> Parts:
        watched, back = self._spectator.room_session, f"room/{self._room}"
        if not watched.state or watched.refusal:
            return _nothing_yet(watched.refusal) | self._remote(back)
        return game_parts(watched.state, self._spectator.now()) | self._remote(
            back, not watched.connected and reconnecting_banner()
        )

    def _remote(self, back: str, *more: h.Node) -> Parts:
        full_screen = icon_button(Icon.FULL_SCREEN, _("Full screen"), FULL_SCREEN)
        close = h.a(".icon-button", href=f"#/{back}", aria_label=_("Close"), title=_("Close"))
        can_fill = self.app.device.has_full_screen
        return {"remote": [more, can_fill and full_screen, close[icon(Icon.CLOSE)]]}

    @FULL_SCREEN.handler
    def do_full_screen(self) -> None:
        self.app.device.set_full_screen(True)

    @START_ROUND.handler
    async def do_start_round(self) -> None:
        await self._feed.change("POST", "rounds")


def _nothing_yet(refusal: ErrorCode | None) -> Parts:
    text = error_text(refusal) if refusal else _("Connecting…")
    return {"stage": h.div(".announcement", role="status")[h.h1[text]]}
