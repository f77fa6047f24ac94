"""Shows the player what moderators have done, on any screen, until they say that they read it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from backend.wire.clocks import Pace
from backend.wire.rooms import Status
from web.py.online.api import ApiError
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.ui.action_types import PlainAction
from web.py.ui.layout import Dialog

UNDERSTOOD = PlainAction("understood")
TO_MY_DATA = PlainAction("to-my-data")
_RETRY_SECONDS = 4
_WHILE_BANNED_SECONDS = 60


class StandingWatch:
    """Few players ever need its words and types, so they come with the account screen's code."""

    def __init__(self, app: App) -> None:
        self._app, self._session, self._feed = app, app.shared(Session), app.shared(HomeFeed)
        self._slot, self._showing = TaskSlot(app.tasks), TaskSlot(app.tasks)
        self._news: Callable[[], Dialog] | None = None
        self._unseen: list[str] = []
        self._is_banned = False
        app.dispatcher.add(self)
        self._feed.on_sanction = self._look
        self._session.on_player.append(self._forget)
        app.router.on_entered.append(self._show)

    def _forget(self) -> None:
        self._slot.stop()
        self._is_banned = False
        self._drop_news()

    def _drop_news(self) -> None:
        self._news = None
        self._app.overlays.withdraw_dialog(self._dialog)

    def _look(self) -> None:
        self._slot.start(self._follow())

    async def _follow(self) -> None:
        """A banned player has no socket, so the end of the ban must be asked for."""
        with suppress(ApiError):
            await retry(self._fetch, _RETRY_SECONDS, up_to=_WHILE_BANNED_SECONDS)
            while self._is_banned:
                await asyncio.sleep(_WHILE_BANNED_SECONDS)
                await retry(self._fetch, _WHILE_BANNED_SECONDS)

    async def _fetch(self) -> None:
        await self._app.code.fetch("account")
        from backend.wire.sanctions import Standing
        from web.py.moderation.standing_views import standing_dialog

        standing = await self._session.api.get("me/standing", Standing)
        if self._is_banned and not standing.ban:
            self._session.resume()
            return
        is_newly_banned = bool(standing.ban) and not self._is_banned
        self._session.me, self._is_banned = standing.user, bool(standing.ban)
        self._unseen = [act.id for act in standing.unseen]
        if is_newly_banned or (standing.unseen and self._app.router.name == "account"):
            self._app.router.screen.refresh()
        if standing.unseen:
            self._news = lambda: standing_dialog(standing, self._feed.now(), self._app.site)
            self._show()
        else:
            self._drop_news()
        self._app.render()

    def _show(self) -> None:
        if self._news:
            self._showing.start(self._show_when_free())

    async def _show_when_free(self) -> None:
        while self._app.overlays.has_dialog or self._is_at_a_live_board():
            await asyncio.sleep(0.5)
        if self._news:
            self._app.overlays.open_dialog(self._dialog)

    def _dialog(self) -> Dialog:
        assert self._news
        return self._news()

    def _is_at_a_live_board(self) -> bool:
        """A dialog would cost them time on their clock."""
        return not self._is_banned and any(
            self._app.router.address == f"room/{card.id}"
            and card.status is Status.PLAYING
            and card.settings.pace is Pace.LIVE
            for card in self._feed.home.rooms
        )

    @UNDERSTOOD.handler
    async def do_understood(self) -> None:
        await self._session.api.send("POST", "me/standing/seen", {"ids": self._unseen})
        self._drop_news()
        self._look()

    @TO_MY_DATA.handler
    async def do_to_my_data(self) -> None:
        await self.do_understood()
        self._app.router.go("account")
