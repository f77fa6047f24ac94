"""The inbox and what is pushed, at `#/inbox`."""

import asyncio

import htpy as h
from msgspec.structs import replace

from backend.wire.notices import (
    Notice,
    NoticeKind,
    NoticePreferences,
    QuietHours,
    Read,
    title_of,
    wording,
)
from web.py.i18n.formats import ago_text
from web.py.i18n.language import _
from web.py.notices.actions import QUIET, QUIET_FORM, SWITCH, QuietFields
from web.py.notices.preferences import (
    PREFERENCES,
    Change,
    change_preferences,
    seeking_label,
    switch,
)
from web.py.notices.push import Push, push_view
from web.py.online.home_feed import HomeFeed
from web.py.online.screen import OnlineScreen
from web.py.online.words import isolated_name
from web.py.shell.app import App
from web.py.shell.settings import OnOff
from web.py.ui.controls import card, choice, field, form

_NIGHT = (22 * 60, 7 * 60)
_SWITCHED = (
    NoticeKind.YOUR_MOVE,
    NoticeKind.TIME_LOW,
    NoticeKind.CONDITIONAL_MOVE,
    NoticeKind.OFFER,
    NoticeKind.CHAT,
    NoticeKind.CHALLENGE,
    NoticeKind.CHALLENGE_DECLINED,
    NoticeKind.JOINED,
    NoticeKind.PAIRED,
    NoticeKind.GAME_OVER,
)


class InboxScreen(OnlineScreen):
    poll_seconds = 10

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.feed, self.push = app.shared(HomeFeed), app.shared(Push)
        self._saving = asyncio.Lock()
        self._loaded_for: str | None = None

    def enter(self, argument: str) -> None:
        # What was unread on arrival stays marked while the screen is open.
        self._new: set[str] = set()
        super().enter(argument)

    async def load(self) -> None:
        self._notices = await self.api.get("me/notices", list[Notice])
        async with self._saving:
            self._preferences = await self.api.get(PREFERENCES, NoticePreferences)
        self._loaded_for = self.api.token
        unread = {notice.id for notice in self._notices if not notice.read}
        self._new |= unread
        if unread and not self.app.document.is_hidden:
            await self.api.send("POST", "me/notices/read", Read(self._notices[0].at))
        await self.push.check()

    def view(self) -> h.Node:
        if self._loaded_for != self.api.token:
            # Another tab has signed out, or in as someone else.
            return None
        now = self.feed.now()
        rows = [_row(notice, now, new=notice.id in self._new) for notice in self._notices]
        return [
            h.h1[_("Notifications")],
            card(None, rows or h.p(".muted")[_("Nothing new.")]),
            card(_("On this device"), push_view(self.push.status)),
            card(
                _("What to send"),
                _switches(self._preferences),
                _quiet_hours(self._preferences.quiet),
            ),
        ]

    async def _change(self, change: Change) -> None:
        """It is shown at once."""
        self.stop_work()
        self._preferences = change(self._preferences)
        try:
            async with self._saving:
                await change_preferences(self.app, change)
        finally:
            if self.app.router.screen is self:
                self.refresh()

    @SWITCH.handler
    async def do_switch(self, wish: tuple[NoticeKind, OnOff]) -> None:
        kind, state = wish
        await self._change(lambda old: replace(old, **{kind.value: state == "on"}))
        is_opt_in = not NoticePreferences().wants(kind)
        if is_opt_in and state == "on" and self.push.is_worth_offering:
            self.push.do_offer_push()

    @QUIET.handler
    async def do_quiet(self, state: OnOff) -> None:
        on = state == "on"
        if on != bool(self._preferences.quiet):
            night = QuietHours(*_NIGHT, self.app.device.time_zone)
            await self._change(lambda old: replace(old, quiet=(old.quiet or night) if on else None))

    @QUIET_FORM.handler
    async def submit_quiet(self, fields: QuietFields) -> None:
        start, end = (60 * int(time[:2]) + int(time[3:5]) for time in (fields.start, fields.end))
        quiet = QuietHours(start, end, self.app.device.time_zone)
        await self._change(lambda old: replace(old, quiet=quiet))
        self.app.overlays.tell(_("Saved."))


def _row(notice: Notice, now: float, *, new: bool) -> h.Element:
    if notice.other:
        notice = replace(notice, other=replace(notice.other, name=isolated_name(notice.other)))
    title, body = wording(notice, _)
    return h.a(class_={"row": True, "new": new}, href=notice.link)[
        h.span[h.b[title], h.small[body]], h.small[ago_text(notice.at, now)]
    ]


def _switches(preferences: NoticePreferences) -> h.Node:
    labels = {kind: title_of(kind, _) for kind in _SWITCHED}
    labels[NoticeKind.DAILY_PUZZLE] = _("The daily puzzle, each morning")
    labels[NoticeKind.FRIEND_SEEKING] = seeking_label()
    wants = preferences.wants
    return [
        switch(label, SWITCH((kind, "off" if wants(kind) else "on")), is_on=wants(kind))
        for kind, label in labels.items()
    ]


def _quiet_hours(quiet: QuietHours | None) -> h.Node:
    def time(label: str, name: str, minutes: int) -> h.Element:
        return field(label, name, type="time", value=f"{minutes // 60:02}:{minutes % 60:02}")

    on_off = choice(
        _("Quiet hours"), QUIET, {"on": _("On"), "off": _("Off")}, "on" if quiet else "off"
    )
    if not quiet:
        return on_off
    times = h.div(".pair")[time(_("From"), "from", quiet.start), time(_("Until"), "to", quiet.end)]
    return [on_off, form(QUIET_FORM, _("Save"), times)]
