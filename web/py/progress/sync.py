"""Decides when to exchange progress with the server, and follows who is signed in."""

import asyncio
from contextlib import suppress

import js

from backend.wire.rooms import Status
from web.py.browser import dom
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.progress.exchange import Exchange, PlayerChangedError
from web.py.progress.practice import PracticeStore
from web.py.quests.screen import QuestsScreen

_FIRST_RETRY_SECONDS = 4
_LAST_RETRY_SECONDS = 300


class Sync:
    def __init__(self, screen: QuestsScreen, practice: PracticeStore, server: Server) -> None:
        self._screen, self._server = screen, server
        self._practice, self._lockers = practice, practice.lockers
        self._exchange: Exchange | None = None
        self._task: asyncio.Task[None] | None = None
        self._due = asyncio.Event()
        self._looks_around = False
        self._plies: dict[str, int] = {}
        screen.share = practice.share = self._ask
        server.on_player.append(self._on_player)
        server.on_home.append(self._on_home)
        dom.listen(js.document, "visibilitychange", lambda _event: self._ask(True))
        dom.listen(js.window, "online", lambda _event: self._ask(True))

    def _on_player(self) -> None:
        self._exchange, self._plies = None, {}
        self._lockers.release()
        self._admit()
        self._screen.change_player()
        self._ask(True)

    def _admit(self) -> None:
        if self._server.api.token and self._server.me:
            self._lockers.admit(self._server.api.token, self._server.me)

    def _on_home(self) -> None:
        """A game has ended if its room has left the list, or has begun again."""
        rooms = self._server.home.rooms
        plies = {card.id: card.ply for card in rooms if card.status is Status.PLAYING}
        ended = any(plies.get(room, -1) < ply for room, ply in self._plies.items())
        self._plies = plies
        if ended or not self._exchange:
            self._ask(True)

    def _ask(self, look_around: bool) -> None:
        self._looks_around |= look_around
        if self._server.api.token:
            self._due.set()
            if not self._task or self._task.done():
                self._task = asyncio.create_task(self._keep_up())
                self._task.add_done_callback(self._stopped)

    def _stopped(self, task: asyncio.Task[None]) -> None:
        if error := task.exception():
            self._screen.app.report(error)

    async def _keep_up(self) -> None:
        wait = _FIRST_RETRY_SECONDS
        while self._due.is_set():
            self._due.clear()
            # A hidden tab leaves the games, and so their news, to the one that is in sight.
            look_around = self._looks_around and not js.document.hidden
            self._looks_around &= not look_around
            try:
                await self._run(look_around)
            except ApiError as error:
                self._looks_around |= look_around
                if error.may_pass:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._due.wait(), wait)
                    wait = min(2 * wait, _LAST_RETRY_SECONDS)
                    self._due.set()
            self._screen.show()
            self._screen.app.render()

    async def _run(self, look_around: bool) -> None:
        api = self._server.api
        token = api.token
        me = await self._server.whoami()
        if not (token and me) or token != api.token:
            return
        self._lockers.admit(token, me)
        self._exchange = self._exchange or Exchange(self._screen.journal, self._practice, api)
        with suppress(PlayerChangedError):
            await self._exchange.run(look_around=look_around)
