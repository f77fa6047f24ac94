"""The banner that announces maintenance, on every screen."""

import asyncio
from contextlib import suppress
from time import monotonic

import htpy as h
from msgspec import Struct

from backend.wire.maintenance import Announcement, Maintenance
from web.py.browser.interface import StorageChange
from web.py.i18n.language import _
from web.py.online.api import ApiError
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.online.times import length_text, when_text
from web.py.shell.app import App
from web.py.shell.tasks import TaskSlot
from web.py.storage.saved import Saved
from web.py.ui.action_types import PlainAction
from web.py.ui.controls import icon, icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog

READ_BANNER = PlainAction("read-banner")
DISMISS_BANNER = PlainAction("dismiss-banner")
# A page with a token is told by its socket, and asks only in case that was cut at the time.
ASK_EVERY, ASK_WITH_SOCKET_EVERY = 60, 300
# Beside a board it hides the tabs, so it does that only briefly, until the maintenance is near.
BRIEF_SECONDS, NEAR_SECONDS = 10, 900


class Dismissed(Struct, frozen=True):
    maintenance: Maintenance | None = None


def maintenance_text(planned: Maintenance, now: float) -> str:
    return _("Maintenance: {time}, for {length}").format(
        time=when_text(planned.starts_at, now), length=length_text(planned.seconds)
    )


class Banner:
    def __init__(self, app: App) -> None:
        self._app, self._api = app, app.shared(Session).api
        self._saved = Saved(app.storage, "caro.banner", Dismissed)
        self._shown: Maintenance | None = None
        self._offset = 0.0
        self._slot = TaskSlot(app.tasks)
        self._timer: asyncio.TimerHandle | None = None
        self._new: Maintenance | None = None
        app.overlays.banner = self._view
        app.dispatcher.add(self)
        app.shared(HomeFeed).on_announcement = self.take
        app.browser.on("visibilitychange", self._ask)
        app.browser.on("online", self._ask)
        app.browser.on_storage(self._follow_other_tabs)
        self._ask()

    def _now(self) -> float:
        return monotonic() + self._offset

    def take(self, announcement: Announcement) -> None:
        planned, self._offset = announcement.maintenance, announcement.now - monotonic()
        if planned and planned != self._shown:
            self._new = planned
            asyncio.get_event_loop().call_later(BRIEF_SECONDS, self._age, planned)
        self._shown = None if planned == self._saved.load().maintenance else planned
        self._ask_later()

    def _age(self, planned: Maintenance) -> None:
        if self._new is planned:
            self._new = None
            self._app.render()

    def _follow_other_tabs(self, change: StorageChange) -> None:
        if change.key in self._saved.keys and self._shown == self._saved.load().maintenance:
            self._shown = None
            self._app.render()

    def _ask(self) -> None:
        """The banner ends on time even if the server is still away."""
        if self._shown and self._shown.ends_at <= self._now():
            self._shown = None
            self._app.render()
        self._ask_later()
        if not self._app.document.is_hidden:
            self._slot.start(self._fetch())

    def _ask_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        wait: float = ASK_WITH_SOCKET_EVERY if self._api.token else ASK_EVERY
        if self._shown:
            wait = min(wait, self._shown.ends_at - self._now())
        self._timer = asyncio.get_event_loop().call_later(max(wait, 0), self._ask)

    async def _fetch(self) -> None:
        with suppress(ApiError):
            self.take(await self._api.get("maintenance", Announcement))

    def _view(self) -> h.Node:
        if not (planned := self._shown):
            return None
        is_urgent = bool(self._new) or planned.starts_at - self._now() <= NEAR_SECONDS
        return [
            h.button(READ_BANNER.attributes, class_=["read", {"urgent": is_urgent}])[
                icon(Icon.WARNING),
                h.span[
                    h.b[maintenance_text(planned, self._now())],
                    planned.text and h.bdi[planned.text],
                ],
            ],
            icon_button(Icon.CLOSE, _("Close"), DISMISS_BANNER),
        ]

    @READ_BANNER.handler
    def do_read(self) -> None:
        if planned := self._shown:
            self._app.overlays.open_dialog(lambda: _dialog(planned, self._now()))

    @DISMISS_BANNER.handler
    def do_dismiss(self) -> None:
        self._saved.save(Dismissed(self._shown))
        self._shown = None


def _dialog(planned: Maintenance, now: float) -> Dialog:
    return Dialog(
        maintenance_text(planned, now),
        [
            h.p[_("Online play may stop during this time. You can still play the computer.")],
            planned.text and h.blockquote[h.bdi[planned.text]],
        ],
    )
