"""The form that sets up a tournament."""

from datetime import datetime
from math import ceil

import htpy as h
from msgspec import Struct

from backend.wire.clocks import TimeControl
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import TOURNAMENT_NAME_MAX, Kind, NewTournament
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE, SIZES
from web.py.board.opening_words import opening_choice
from web.py.challenges.choices import rated_choice
from web.py.i18n.language import _
from web.py.online.api import ApiError
from web.py.online.words import clock_text, error_text
from web.py.tournaments import actions
from web.py.tournaments.actions import TournamentFields
from web.py.tournaments.words import kind_name, kind_text
from web.py.ui.controls import card, choice, field

_CLOCKS = {
    "1+2": TimeControl(seconds=60, increment=2),
    "3+2": TimeControl(seconds=180, increment=2),
    "5+3": TimeControl(seconds=300, increment=3),
    "10+5": TimeControl(seconds=600, increment=5),
    "15": TimeControl(per_move=15),
    "30": TimeControl(per_move=30),
}
_ROUNDS = (2, 3, 4, 5, 6, 7, 9)
_MINUTES = (10, 20, 30, 45, 60, 90)
_FORM = "new-tournament"
_START_STEP_SECONDS = 900


class Draft(Struct):
    """The defaults fit a class of twenty into one lesson."""

    kind: Kind = Kind.SWISS
    rounds: int = 5
    minutes: int = 30
    clock: str = "3+2"
    size: int = DEFAULT_SIZE
    opening: Opening = Opening.BALANCED
    rated: bool = False
    listed: bool = False
    scheduled: bool = False

    def completed(self, fields: TournamentFields) -> NewTournament:
        is_swiss = self.kind is Kind.SWISS
        return NewTournament(
            name=fields.name.strip() or _default_name(),
            kind=self.kind,
            rounds=self.rounds if is_swiss else None,
            minutes=None if is_swiss else self.minutes,
            size=self.size,
            clock=_CLOCKS[self.clock],
            opening=self.opening,
            rated=self.rated,
            listed=self.listed,
            starts_at=_timestamp(fields.starts) if self.scheduled else None,
        )


def _default_name() -> str:
    return _("Caro tournament")


def _timestamp(local: str) -> float:
    try:
        return datetime.fromisoformat(local).timestamp()
    except (ValueError, OverflowError):
        raise ApiError(ErrorCode.BAD_START) from None


def _start_field(now: float) -> h.Element:
    soon = (ceil(now / _START_STEP_SECONDS) + 1) * _START_STEP_SECONDS
    value = datetime.fromtimestamp(soon).isoformat(timespec="minutes")
    return field(_("Start time"), "starts", type="datetime-local", value=value, form=_FORM)


def form_view(draft: Draft, now: float) -> h.Node:
    """The rows of choices lie outside the `form`, or each of their buttons would send it."""
    name = field(
        _("Name"),
        "name",
        required=False,
        placeholder=_default_name(),
        maxlength=TOURNAMENT_NAME_MAX,
        autocomplete="off",
    )
    if draft.kind is Kind.SWISS:
        length = choice(_("Rounds"), actions.LENGTH, {n: n for n in _ROUNDS}, draft.rounds)
    else:
        length = choice(_("Minutes"), actions.LENGTH, {n: n for n in _MINUTES}, draft.minutes)
    kinds = {kind: kind_name(kind) for kind in Kind}
    clocks = {key: clock_text(clock) for key, clock in _CLOCKS.items()}
    starts = {False: _("When I say"), True: _("At a set time")}
    listing = {False: _("Those I invite"), True: _("Anyone in the lobby")}
    return [
        h.h1[_("Create a tournament")],
        card(
            None,
            h.form(actions.CREATE_FORM.attributes, id=_FORM)[name],
            choice(_("Kind of tournament"), actions.KIND, kinds, draft.kind),
            h.p(".muted")[kind_text(draft.kind)],
            length,
            choice(_("Start"), actions.SCHEDULED, starts, draft.scheduled),
            draft.scheduled and _start_field(now),
            choice(_("Who can join"), actions.LISTED, listing, draft.listed),
        ),
        card(
            _("Games"),
            choice(_("Clock"), actions.CLOCK, clocks, draft.clock),
            choice(_("Board"), actions.SIZE, {n: f"{n}×{n}" for n in SIZES}, draft.size),
            opening_choice(actions.OPENING, draft.opening),
            rated_choice(actions.RATED, rated=draft.rated),
            draft.rated and h.p(".muted")[error_text(ErrorCode.ACCOUNT_NEEDED)],
        ),
        h.div(".submit-bar")[h.button(".button.primary", form=_FORM)[_("Create a tournament")]],
    ]
