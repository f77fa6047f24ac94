"""The dialog in which a moderator warns, mutes, renames or bans someone."""

from collections.abc import Callable
from dataclasses import dataclass
from random import randrange

import htpy as h

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.moderation import Offence, Report
from backend.wire.sanctions import Grounds, ModAction, NewBan, NewMute, NewName
from web.py.i18n.language import _
from web.py.moderation.actions import ORDER_FORM, ORDER_LENGTH, ORDER_OFFENCE, OrderFields
from web.py.moderation.notes import note_field
from web.py.moderation.words import offence_options
from web.py.online.session import Session
from web.py.online.times import DAY, HOUR, length_text
from web.py.online.words import isolated_name
from web.py.shell.app import App
from web.py.ui.controls import choice, field, form
from web.py.ui.layout import Dialog

# None is for good.
_LENGTHS: dict[ModAction, tuple[int | None, ...]] = {
    ModAction.MUTE: (HOUR, DAY, 7 * DAY, 30 * DAY),
    ModAction.BAN: (DAY, 7 * DAY, 30 * DAY, None),
}


@dataclass
class _Order:
    action: ModAction
    person: Person
    report: str | None
    offence: Offence
    name: str
    seconds: int | None = DAY


class OrderDialog:
    _order: _Order
    _done: Callable[[str | None], None]

    def __init__(self, app: App) -> None:
        self._app, self._api = app, app.shared(Session).api
        app.dispatcher.add(self)

    def open(
        self,
        action: ModAction,
        person: Person,
        report: Report | None,
        done: Callable[[str | None], None],
    ) -> None:
        """The act settles `report`. `done` is given the person's id."""
        offence = report.offence if report else Offence.ABUSE
        offence = Offence.NAME if action is ModAction.RENAME else offence
        name = f"{_('Player')} {randrange(100_000, 1_000_000)}"
        order = self._order = _Order(action, person, report.id if report else None, offence, name)
        self._done = done
        self._app.overlays.open_dialog(lambda: _dialog(order))

    @ORDER_OFFENCE.handler
    def do_offence(self, offence: Offence) -> None:
        self._order.offence = offence

    @ORDER_LENGTH.handler
    def do_length(self, seconds: int | None) -> None:
        self._order.seconds = seconds

    @ORDER_FORM.handler
    async def submit_order(self, fields: OrderFields) -> None:
        order = self._order
        method, path, body = _request(order, fields)
        await self._api.send(method, f"{path}/{order.person.id}", body)
        self._done(order.person.id)


def _request(order: _Order, fields: OrderFields) -> tuple[str, str, Grounds | NewBan]:
    offence, note, report = order.offence, fields.note, order.report
    match order.action:
        case ModAction.WARN:
            return "POST", "warnings", Grounds(offence=offence, note=note, report=report)
        case ModAction.MUTE:
            mute = NewMute(offence=offence, note=note, report=report, seconds=order.seconds or DAY)
            return "PUT", "mutes", mute
        case ModAction.RENAME:
            name = NewName(offence=offence, note=note, report=report, name=fields.name)
            return "PUT", "renames", name
    return "PUT", "bans", NewBan(offence, note, report, order.seconds)


def _dialog(order: _Order) -> Dialog:
    question, verb = {
        ModAction.WARN: (_("Warn {name}?"), _("Warn")),
        ModAction.MUTE: (_("Mute {name}?"), _("Turn off chat")),
        ModAction.RENAME: (_("Rename {name}?"), _("Rename")),
        ModAction.BAN: (_("Ban {name}?"), _("Ban")),
    }[order.action]
    is_ban = order.action is ModAction.BAN
    lengths = {
        seconds: length_text(seconds) if seconds else _("For good")
        for seconds in _LENGTHS.get(order.action, ())
    }
    name = order.action is ModAction.RENAME and field(
        _("New name"), "name", value=order.name, maxlength=2 * NAME_MAX, autocomplete="off"
    )
    note = note_field(_("Why? The player will see this."))
    return Dialog(
        question.format(name=isolated_name(order.person)),
        [
            choice(_("Reason"), ORDER_OFFENCE, offence_options(), order.offence),
            bool(lengths) and choice(_("For how long?"), ORDER_LENGTH, lengths, order.seconds),
            h.p(".detail")[_consequence(order)],
            form(ORDER_FORM, verb, name, note, danger=is_ban),
        ],
    )


def _consequence(order: _Order) -> h.Node:
    refunds = order.action is ModAction.BAN and order.offence is Offence.CHEATING
    return [
        {
            ModAction.WARN: _("They must read the warning and confirm it."),
            ModAction.MUTE: _("They can play, but cannot use chat or voice."),
            ModAction.RENAME: _("Nobody can take the old name. They can still sign in with it."),
            ModAction.BAN: _(
                "Their games end at once. Lifting the ban does not bring those games back."
            ),
        }[order.action],
        refunds and [" ", _("Players who lost to them get their rating points back.")],
    ]
