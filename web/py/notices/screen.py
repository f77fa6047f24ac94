"""The inbox and what is pushed, at `#/inbox`."""

from typing import Any

import htpy as h
import js
from msgspec.structs import replace

from backend.wire.notices import Notice, NoticeKind, NoticePreferences, QuietHours, Read, wording
from web.py.controls import card, choice, field, form
from web.py.formats import ago_text
from web.py.language import _
from web.py.notices.push import push_view
from web.py.online.page_screen import PageScreen

_NIGHT = (22 * 60, 7 * 60)


class InboxScreen(PageScreen):
    name = "inbox"
    poll_seconds = 10

    def enter(self, argument: str) -> None:
        # What was unread on arrival stays marked while the screen is open.
        self._new: set[str] = set()
        super().enter(argument)

    async def load(self) -> None:
        self._notices = await self.api.get("me/notices", list[Notice])
        self._preferences = await self.api.get("me/notices/preferences", NoticePreferences)
        unread = {notice.id for notice in self._notices if not notice.read}
        self._new |= unread
        if unread and not js.document.hidden:
            await self.api.send("POST", "me/notices/read", Read(self._notices[0].at))

    def view(self) -> h.Node:
        now = self.server.now()
        rows = [_row(notice, now, new=notice.id in self._new) for notice in self._notices]
        return [
            h.h1[_("Notifications")],
            card(None, rows or h.p(".muted")[_("Nothing new.")]),
            card(_("On this device"), push_view(self.server.push.standing)),
            card(
                _("What to send"),
                _switches(self._preferences),
                _quiet_hours(self._preferences.quiet),
            ),
        ]

    async def _change(self, **changes: Any) -> None:
        self.stop_work()
        wish = replace(self._preferences, **changes)
        self._preferences = replace(wish, zone=_zone() if wish.daily_puzzle else None)
        try:
            await self.api.send("PUT", "me/notices/preferences", self._preferences)
        finally:
            if self.app.screen is self:
                self.refresh()

    async def do_switch(self, wish: str) -> None:
        kind, state = wish.split()
        await self._change(**{kind: state == "on"})
        if wish == "daily_puzzle on" and self.server.push.is_worth_offering:
            self.server.push.do_offer_push("")

    async def do_quiet(self, state: str) -> None:
        await self._change(quiet=_quiet(*_NIGHT) if state == "on" else None)

    async def submit_quiet(self, fields: dict[str, str]) -> None:
        start, end = (
            60 * int(fields[name][:2]) + int(fields[name][3:5]) for name in ("from", "to")
        )
        await self._change(quiet=_quiet(start, end))
        self.app.tell(_("Saved."))


def _zone() -> str:
    return str(js.Intl.DateTimeFormat.new().resolvedOptions().timeZone)


def _quiet(start: int, end: int) -> QuietHours:
    return QuietHours(start, end, _zone())


def _row(notice: Notice, now: float, *, new: bool) -> h.Element:
    title, body = wording(notice, _)
    return h.a(class_={"row": True, "new": new}, href=notice.link)[
        h.span[h.b[title], h.small[body]], h.small[ago_text(notice.at, now)]
    ]


def _switches(preferences: NoticePreferences) -> h.Node:
    labels = {
        NoticeKind.YOUR_MOVE: _("Your move"),
        NoticeKind.CHALLENGE: _("A challenge"),
        NoticeKind.JOINED: _("Your game has begun"),
        NoticeKind.TIME_LOW: _("Time is running low"),
        NoticeKind.GAME_OVER: _("Game over"),
        NoticeKind.DAILY_PUZZLE: _("The daily puzzle, each morning"),
    }
    return [
        h.button(
            ".switch",
            role="switch",
            aria_checked=str(preferences.wants(kind)).lower(),
            data_action="switch",
            value=f"{kind.value} {'off' if preferences.wants(kind) else 'on'}",
        )[label]
        for kind, label in labels.items()
    ]


def _quiet_hours(quiet: QuietHours | None) -> h.Node:
    def time(label: str, name: str, minutes: int) -> h.Element:
        return field(label, name, type="time", value=f"{minutes // 60:02}:{minutes % 60:02}")

    switch = choice(
        _("Quiet hours"), "quiet", {"on": _("On"), "off": _("Off")}, "on" if quiet else "off"
    )
    if not quiet:
        return switch
    times = h.div(".pair")[time(_("From"), "from", quiet.start), time(_("Until"), "to", quiet.end)]
    return [switch, form("quiet", _("Save"), times)]
