"""What a player can do about another person: look them up, mute, block or report them."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.moderation import NOTE_MAX, Distance, Ignore, Ignored, NewReport, Offence
from web.py.account.gate import Gate
from web.py.controls import button, choice, field, form, link_button
from web.py.language import _
from web.py.online.server import Server, profile_route
from web.py.online.words import name_of
from web.py.shell.app import App
from web.py.shell.views import Dialog


def offence_text(offence: Offence) -> str:
    return {
        Offence.ABUSE: _("Abuse"),
        Offence.CHEATING: _("Cheating"),
        Offence.NAME: _("Offensive name"),
        Offence.SPAM: _("Spam"),
        Offence.OTHER: _("Other"),
    }[offence]


class PersonMenu:
    def __init__(self, app: App, server: Server, gate: Gate) -> None:
        self._app, self._server, self._gate = app, server, gate
        self._person = Person("", None)
        self._room: str | None = None
        self._puzzle: str | None = None
        self._offence = Offence.ABUSE
        app.add_actions(self)

    async def open(self, person: Person, room: str | None = None, extra: h.Node = None) -> None:
        """In a room, what the person said there goes with a report."""
        # A deleted account has no name, and nothing can be done about it.
        if person.name is None:
            return
        self._person, self._room, self._puzzle = person, room, None
        ignored = (
            await self._server.api.get("me/ignored", list[Ignored])
            if self._server.api.token
            else []
        )
        distance = next((each.distance for each in ignored if each.user.id == person.id), None)
        self._app.open_dialog(lambda: _menu(person, distance, extra))

    async def do_ignore(self, distance: str) -> None:
        async def ignore() -> None:
            await self._server.api.send(
                "PUT", f"me/ignored/{self._person.id}", Ignore(Distance(distance))
            )
            blocked = distance == Distance.BLOCK.value
            self._finish(
                _("Blocked. You will not see their chat or play them.")
                if blocked
                else _("Muted. You will not see their chat.")
            )

        await self._gate.then(ignore)

    async def do_unignore(self, user: str) -> None:
        await self._server.api.send("DELETE", f"me/ignored/{user}")
        self._finish("")

    async def do_report(self, _value: str) -> None:
        async def ask() -> None:
            self._app.open_dialog(lambda: _report(self._offence))

        await self._gate.then(ask)

    async def report_puzzle(self, author: Person, puzzle: str) -> None:
        self._person, self._room, self._puzzle = author, None, puzzle
        await self.do_report("")

    def do_offence(self, offence: str) -> None:
        self._offence = Offence(offence)

    async def submit_report(self, fields: dict[str, str]) -> None:
        report = NewReport(self._person.id, self._offence, fields["note"], self._room, self._puzzle)
        await self._server.api.send("POST", "reports", report)
        self._finish(_("Thank you. A moderator will see your report."))

    def _finish(self, text: str) -> None:
        self._app.close_dialog()
        self._app.screen.refresh()
        self._app.tell(text)


def _menu(person: Person, distance: Distance | None, extra: h.Node) -> Dialog:
    undo = {Distance.MUTE: _("Unmute"), Distance.BLOCK: _("Unblock")}
    return Dialog(
        name_of(person),
        h.div(".stack")[
            link_button(_("Profile"), profile_route(name_of(person))),
            button(undo[distance], "unignore", person.id)
            if distance
            else button(_("Mute"), "ignore", "mute"),
            distance is not Distance.BLOCK and button(_("Block"), "ignore", "block"),
            button(_("Report"), "report"),
            extra,
        ],
    )


def _report(chosen: Offence) -> Dialog:
    offences = {offence.value: offence_text(offence) for offence in Offence}
    note = field(
        _("What happened?"), "note", required=False, maxlength=NOTE_MAX, autocomplete="off"
    )
    return Dialog(
        _("Report"),
        [choice(_("Reason"), "offence", offences, chosen.value), form("report", _("Send"), note)],
    )
