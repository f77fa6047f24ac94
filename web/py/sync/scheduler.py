"""Decides when to exchange progress with the server, and follows who is signed in."""

import asyncio
from contextlib import suppress

from backend.wire.rooms import Status
from web.py.online.api import ApiError
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.progress.tabs import practice_store
from web.py.quests.screen import QuestsScreen
from web.py.shell.app import App
from web.py.shell.retry import retry
from web.py.sync.exchange import Exchange, Fetch, PlayerChangedError
from web.py.sync.hooks import SyncHooks

_FIRST_RETRY_SECONDS = 4
_LAST_RETRY_SECONDS = 300


class SyncScheduler:
    def __init__(self, app: App) -> None:
        screen, practice = app.shared(QuestsScreen), app.shared(practice_store)
        self._app, self._screen = app, screen
        self._session, self._feed = app.shared(Session), app.shared(HomeFeed)
        self._practice, self._player_stores = practice, practice.player_stores
        self._exchange: Exchange | None = None
        self._task: asyncio.Task[None] | None = None
        self._due = asyncio.Event()
        self._wanted = Fetch.NOTHING
        self._plies: dict[str, int] = {}
        self._hooks = app.shared(SyncHooks)
        screen.share = practice.share = self._hooks.ask = self._ask
        self._session.on_player.append(self._on_player)
        self._feed.on_home.append(self._on_home)
        app.browser.on("visibilitychange", lambda: self._ask(True))
        app.browser.on("online", lambda: self._ask(True))

    def _on_player(self) -> None:
        self._exchange, self._plies = None, {}
        self._player_stores.release()
        self._admit()
        self._screen.change_player()
        self._ask(True)

    def _admit(self) -> None:
        if self._session.api.token and self._session.me:
            self._player_stores.admit(self._session.api.token, self._session.me)

    def _on_home(self) -> None:
        """A game has ended if its room has left the list, or has begun again."""
        rooms = self._feed.home.rooms
        plies = {card.id: card.ply for card in rooms if card.status is Status.PLAYING}
        ended = any(plies.get(room, -1) < ply for room, ply in self._plies.items())
        self._plies = plies
        if ended:
            self._want(Fetch.GAMES)
        if ended or not self._exchange:
            self._ask(not self._exchange)

    def _want(self, fetch: Fetch) -> None:
        self._wanted = max(self._wanted, fetch)

    def _ask(self, look_around: bool) -> None:
        if look_around:
            self._want(Fetch.ALL)
        if self._session.api.token:
            self._due.set()
            if not self._task or self._task.done():
                self._task = asyncio.create_task(self._keep_up())
                self._task.add_done_callback(self._stopped)

    def _stopped(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._app.overlays.report(error)

    async def _keep_up(self) -> None:
        while self._due.is_set():
            with suppress(ApiError):
                await retry(
                    self._try_once, _FIRST_RETRY_SECONDS, up_to=_LAST_RETRY_SECONDS, wake=self._due
                )

    async def _try_once(self) -> None:
        self._due.clear()
        # A hidden tab leaves the games, and so their news, to the one that is in sight.
        fetch = Fetch.NOTHING
        if not self._app.document.is_hidden:
            fetch, self._wanted = self._wanted, Fetch.NOTHING
        try:
            await self._run(fetch)
        except ApiError:
            self._want(fetch)
            raise
        finally:
            self._screen.show()
            self._app.render()

    async def _run(self, fetch: Fetch) -> None:
        api = self._session.api
        token = api.token
        me = await self._session.whoami()
        if not (token and me) or token != api.token:
            return
        self._player_stores.admit(token, me)
        self._exchange = self._exchange or Exchange(self._screen.quest_store, self._practice, api)
        with suppress(PlayerChangedError):
            await self._exchange.run(fetch)
            for exchange in self._hooks.exchanges:
                await exchange(api, fetch >= Fetch.GAMES)
