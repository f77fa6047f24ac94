"""The screen at `#/tournament/ID`."""

import asyncio
from contextlib import suppress

import htpy as h
from msgspec.structs import replace

from backend.wire.tournaments import Attendance, Kind, Stage, Tournament
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.notices.push import Push
from web.py.online.problems import cut_off_banner
from web.py.online.session import Session
from web.py.online.words import error_text
from web.py.shell.app import App
from web.py.shell.downloads import DownloadError
from web.py.shell.events import TournamentFinished
from web.py.shell.screen import Screen
from web.py.sign_in.actions import NameFields
from web.py.sign_in.prompt import SignInPrompt
from web.py.tournaments import actions
from web.py.tournaments.about import heading, invitation, rules_card
from web.py.tournaments.feed import TournamentFeed
from web.py.tournaments.games import games_card
from web.py.tournaments.organiser_views import organiser_card
from web.py.tournaments.organising import Organising, row_of
from web.py.tournaments.standings import player_dialog, standings_card
from web.py.tournaments.status import status_card, withdrawal_dialog
from web.py.tournaments.words import is_at_hand
from web.py.ui.controls import button, card, link_button, loading
from web.py.ui.layout import Dialog, Parts

_REGIONS = ("event", "lead", "tables", "background")
_TICK_SECONDS = 0.5


class TournamentScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session, self._sign_in = app.shared(Session), app.shared(SignInPrompt)
        self._feed = TournamentFeed(app, self._take_news, self._go_to_board)
        Organising(app, self._feed)
        self._opened: set[str] = set()
        self._told: TournamentFinished | None = None
        self._round = 0
        self._watching: str | None = None
        app.router.on_entered.append(self._stop_following)

    def enter(self, argument: str) -> None:
        self._told = self._watching = None
        self._feed.open(argument)
        self.start_work(self._tick())

    def refresh(self) -> None:
        self._feed.connect()

    def leave(self) -> None:
        super().leave()
        self.app.browser.room.wake_lock.keep(False)
        # Someone who watches a game while they wait must still be taken to their own.
        if self._expects_game and self.app.router.address in self._games_of_others():
            self._watching = self.app.router.address
        else:
            self._feed.close()

    def _games_of_others(self) -> set[str]:
        shown = self._feed.tournament
        if not shown or not shown.me or shown.me.room:
            return set()
        rooms = {game.room for game in shown.games} | {row.room for row in shown.standings}
        return {f"room/{room}" for room in rooms if room}

    def _stop_following(self) -> None:
        if self._watching not in (None, self.app.router.address):
            self._watching = None
            self._feed.close()

    def _take_news(self, tournament: Tournament) -> None:
        me, feed = tournament.me, self._feed
        if tournament.kind is Kind.SWISS and tournament.round != self._round:
            self._round = tournament.round
            feed.watch(replace(feed.watched, round=None, games_page=1))
        if not me or me.attendance is Attendance.REMOVED:
            return
        if tournament.status is Stage.FINISHED:
            result = TournamentFinished(tournament.id, me.rank, tournament.players, me.played)
            if me.sheet and result != self._told:
                self._told = result
                self.app.publish(result)
        elif me.room:
            self._go_to_board(me.room)

    def _go_to_board(self, room: str) -> None:
        """Only once: someone who has been there has left on purpose, or the game is just over."""
        if room not in self._opened and not self._session.identity.seated(room):
            self._opened.add(room)
            self.app.preferences.play_sound(Sound.WIN, once_for=f"{room} paired")
            self.app.router.go(f"room/{room}")

    @property
    def _expects_game(self) -> bool:
        shown = self._feed.tournament
        if not shown or not shown.me or shown.status is Stage.FINISHED:
            return False
        return is_at_hand(shown, self._feed.now()) and shown.me.attendance is Attendance.ACTIVE

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            # A phone that sleeps would miss its game.
            self.app.browser.room.wake_lock.keep(self._expects_game)
            if tournament := self._feed.tournament:
                self.app.renderer.draw_parts(self._timed_parts(tournament))
            # Now, rather than while the first move is awaited.
            if self._expects_game and self.app.code.lacks("room"):
                with suppress(DownloadError):
                    await self.app.code.fetch("room")

    def parts(self) -> Parts:
        feed, parts = self._feed, dict.fromkeys(_REGIONS)
        if not (tournament := feed.tournament) or feed.refusal:
            return parts | {"lead": self._problem() or loading()}
        is_organiser, me = feed.is_organiser, self._session.me
        background = [
            not is_organiser and self._invitation_card(tournament),
            rules_card(tournament),
            not is_organiser and link_button(_("Projector view"), f"projector/{tournament.id}"),
            me is not None and me.moderator and button(_("Remove"), actions.TAKE_DOWN),
        ]
        tables = [
            standings_card(tournament),
            games_card(tournament, feed.watched.round, may_correct=is_organiser),
        ]
        return parts | self._timed_parts(tournament) | {"tables": tables, "background": background}

    def _problem(self) -> h.Node:
        if code := self._feed.refusal:
            back = link_button(_("Tournaments"), "tournaments")
            return card(None, h.p(".title", role="alert")[error_text(code)], back)
        has_content = self._feed.tournament is not None
        return self._feed.is_cut_off and cut_off_banner(has_content=has_content)

    def _timed_parts(self, tournament: Tournament) -> Parts:
        feed, now = self._feed, self._feed.now()
        if feed.refusal:
            return {}
        status = status_card(
            tournament,
            now,
            is_anonymous=not self._session.api.token,
            offer_push=self.app.shared(Push).is_worth_offering,
        )
        only_organises = feed.is_organiser and not tournament.me
        return {
            "event": heading(tournament, now),
            "lead": [
                self._problem(),
                (not only_organises or tournament.status is Stage.FINISHED) and status,
                feed.is_organiser
                and [self._invitation_card(tournament), organiser_card(tournament, now)],
            ],
        }

    def _invitation(self) -> h.Node:
        return invitation(self._feed.address, can_share=self.app.device.can_share)

    def _invitation_card(self, tournament: Tournament) -> h.Node:
        return tournament.status is Stage.WAITING and card(_("Scan to join"), self._invitation())

    async def _join(self) -> None:
        await self._feed.change("POST", "join")

    @actions.JOIN.handler
    async def do_join(self) -> None:
        rated = bool(self._feed.tournament and self._feed.tournament.rated)
        await self._sign_in.then(self._join, needs_account=rated)

    @actions.JOIN_FORM.handler
    async def submit_join(self, fields: NameFields) -> None:
        await self._sign_in.become_guest(fields.name, then=self._join)

    @actions.PAUSE.handler
    async def do_pause(self) -> None:
        await self._feed.change("POST", "pause")

    @actions.WITHDRAW.handler
    def do_withdraw(self) -> None:
        self.app.overlays.open_dialog(withdrawal_dialog)

    @actions.CONFIRM_WITHDRAWAL.handler
    async def do_confirm_withdrawal(self) -> None:
        await self._feed.change("POST", "withdraw")
        self.app.overlays.close_dialog()

    @actions.START_ROUND.handler
    async def do_start_round(self) -> None:
        await self._feed.change("POST", "rounds")

    @actions.INVITE.handler
    def do_invite(self) -> None:
        self.app.overlays.open_dialog(lambda: Dialog(_("Share"), self._invitation()))

    @actions.SEND_LINK.handler
    def do_send_link(self) -> None:
        if tournament := self._feed.tournament:
            self.app.device.share(tournament.name, self._feed.address)

    @actions.PLAYER.handler
    def do_player(self, user: str) -> None:
        tournament = self._feed.tournament
        if tournament and (row := row_of(tournament, user)):
            may_remove = self._feed.is_organiser and tournament.status is not Stage.FINISHED
            self.app.overlays.open_dialog(
                lambda: player_dialog(tournament, row, may_remove=may_remove)
            )

    @actions.STANDINGS_PAGE.handler
    def do_standings_page(self, page: int) -> None:
        self._feed.watch(replace(self._feed.watched, page=page))

    @actions.ROUND.handler
    def do_round(self, number: int) -> None:
        self._feed.watch(replace(self._feed.watched, round=number, games_page=1))

    @actions.GAMES_PAGE.handler
    def do_games_page(self, page: int) -> None:
        watched, tournament = self._feed.watched, self._feed.tournament
        if tournament and tournament.kind is Kind.SWISS:
            watched = replace(watched, round=watched.round or tournament.round)
        self._feed.watch(replace(watched, games_page=page))
