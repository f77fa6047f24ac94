"""What a player can do about another person: look them up, follow, mute, block or report them."""

import asyncio

import htpy as h

from backend.wire.accounts import Person
from backend.wire.moderation import Distance, Ignore, Ignored
from web.py.i18n.language import _
from web.py.moderation.actions import (
    FOLLOW,
    IGNORE,
    REPORT,
    UNFOLLOW,
    UNIGNORE,
)
from web.py.moderation.reporting import ReportDialog
from web.py.online.following import Following
from web.py.online.session import Session
from web.py.online.words import name_of, profile_route
from web.py.shell.app import App
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import button, danger_button, icon_button, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def follow_button(user: str, *, followed: bool) -> h.Element:
    return button(_("Unfollow"), UNFOLLOW(user)) if followed else button(_("Follow"), FOLLOW(user))


def follow_icon(user: str, *, followed: bool) -> h.Element:
    if followed:
        return icon_button(Icon.DONE, _("Unfollow"), UNFOLLOW(user))
    return icon_button(Icon.FOLLOW, _("Follow"), FOLLOW(user))


class PersonMenu:
    def __init__(self, app: App) -> None:
        self._app, self._session, self._sign_in = app, app.shared(Session), app.shared(SignInPrompt)
        self._following = app.shared(Following)
        self._person = Person("", None)
        self._room: str | None = None
        self._reporting = app.shared(ReportDialog)
        app.dispatcher.add(self)

    async def open(self, person: Person, room: str | None = None, extra: h.Node = None) -> None:
        """In a room, what the person said there and their game go with a report."""
        # A deleted account has no name, and nothing can be done about it.
        if person.name is None:
            return
        self._person, self._room = person, room
        ignored: list[Ignored] = []
        if self._session.api.token:
            ignored, _none = await asyncio.gather(
                self._session.api.get("me/ignored", list[Ignored]), self._following.load()
            )
        distance = next((each.distance for each in ignored if each.user.id == person.id), None)
        if self._session.me and self._session.me.moderator:
            extra = [extra, link_button(_("Player's record"), f"moderation/person/{person.id}")]
        self._app.overlays.open_dialog(
            lambda: _menu(person, distance, extra, followed=self._following.has(person.id))
        )

    @FOLLOW.handler
    async def do_follow(self, user: str) -> None:
        await self._sign_in.then(lambda: self._following.set_followed(user, followed=True))

    @UNFOLLOW.handler
    async def do_unfollow(self, user: str) -> None:
        await self._following.set_followed(user, followed=False)

    @IGNORE.handler
    async def do_ignore(self, distance: Distance) -> None:
        async def ignore() -> None:
            await self._session.api.send("PUT", f"me/ignored/{self._person.id}", Ignore(distance))
            blocked = distance is Distance.BLOCK
            self._finish(
                _("Blocked. You will not see their chat or play them.")
                if blocked
                else _("Muted. You will not see their chat.")
            )

        await self._sign_in.then(ignore)

    @UNIGNORE.handler
    async def do_unignore(self, user: str) -> None:
        await self._session.api.send("DELETE", f"me/ignored/{user}")
        self._finish("")

    @REPORT.handler
    async def do_report(self) -> None:
        await self._reporting.open(self._person, room=self._room)

    def _finish(self, text: str) -> None:
        self._app.overlays.close_dialog()
        self._app.router.screen.refresh()
        self._app.overlays.tell(text)


def _menu(person: Person, distance: Distance | None, extra: h.Node, *, followed: bool) -> Dialog:
    undo = {Distance.MUTE: _("Unmute"), Distance.BLOCK: _("Unblock")}
    return Dialog(
        name_of(person),
        h.div(".stack")[
            link_button(_("Profile"), profile_route(name_of(person))),
            distance is not Distance.BLOCK and follow_button(person.id, followed=followed),
            button(undo[distance], UNIGNORE(person.id))
            if distance
            else button(_("Mute"), IGNORE(Distance.MUTE)),
            distance is not Distance.BLOCK and danger_button(_("Block"), IGNORE(Distance.BLOCK)),
            button(_("Report"), REPORT),
            extra,
        ],
    )
