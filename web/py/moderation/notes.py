"""Asks a moderator why, before an act that goes into the log."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

import htpy as h

from backend.wire.moderation import NOTE_MAX
from web.py.i18n.language import _
from web.py.moderation.actions import NOTE_FORM, NoteFields
from web.py.shell.app import App
from web.py.ui.controls import field, form
from web.py.ui.layout import Dialog

Act = Callable[[str], Awaitable[None]]


def note_field(label: str, *, required: bool = False) -> h.Element:
    return field(label, "note", required=required, maxlength=NOTE_MAX, autocomplete="off")


def with_note(path: str, note: str) -> str:
    # Half of an emoji, cut off by the length limit, cannot be sent.
    return f"{path}?{urlencode({'note': note}, errors='ignore')}"


def puzzle_removal_text() -> str:
    return _("The puzzle will be deleted, with its votes and solves. This cannot be undone.")


class NotePrompt:
    def __init__(self, app: App) -> None:
        self._app = app
        self._act: Act | None = None
        app.dispatcher.add(self)

    def ask(
        self,
        title: str,
        consequence: str | None,
        verb: str,
        act: Act,
        *,
        is_shown: bool = True,
        required: bool = False,
    ) -> None:
        """`is_shown` is whether the person concerned will read the note."""
        self._act = act

        def dialog() -> Dialog:
            label = _("Why? The player will see this.") if is_shown else _("Why?")
            fields = form(NOTE_FORM, verb, note_field(label, required=required))
            return Dialog(title, [consequence and h.p[consequence], fields])

        self._app.overlays.open_dialog(dialog)

    @NOTE_FORM.handler
    async def submit_note(self, fields: NoteFields) -> None:
        if self._act:
            await self._act(fields.note)
