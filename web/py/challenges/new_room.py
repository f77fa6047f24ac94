"""The dialog that opens a room, or challenges someone."""

from typing import Any

import htpy as h
from msgspec.structs import replace

from backend.wire.clocks import DAYS, Pace, TimeControl
from backend.wire.rooms import NewRoom, RoomId
from engine.openings.rule import Opening
from engine.rules import SIZES, Side
from web.py.board.opening_words import opening_choice
from web.py.challenges.actions import (
    CHALLENGE,
    CORRESPOND,
    CREATE_ROOM,
    REGISTER_FIRST,
    ROOM_CLOCK,
    ROOM_DAYS,
    ROOM_INCREMENT,
    ROOM_LISTED,
    ROOM_MINUTES,
    ROOM_OPENING,
    ROOM_PER_MOVE,
    ROOM_RATED,
    ROOM_SIDE,
    ROOM_SIZE,
    ROOM_SPECTATORS,
    ClockKind,
    SideChoice,
)
from web.py.challenges.choices import rated_choice, spectators_choice
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.online.words import isolated
from web.py.shell.app import App
from web.py.sign_in.advice import lacks_account, slow_game_advice
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.action_types import ValueAction
from web.py.ui.controls import button, choice, stone
from web.py.ui.layout import Dialog

_CLOCKS = {
    "none": None,
    "total": TimeControl(seconds=300, increment=3),
    "move": TimeControl(per_move=30),
    "days": TimeControl(days=3),
}
_MINUTES = (1, 3, 5, 10, 15, 30)
_INCREMENTS = (0, 2, 3, 5, 10, 30)
_PER_MOVE = (10, 20, 30, 60, 120)


class RoomMaker:
    def __init__(self, app: App) -> None:
        self._app, self._session, self._sign_in = app, app.shared(Session), app.shared(SignInPrompt)
        self._room = NewRoom()
        app.dispatcher.add(self)

    def _set(self, **changes: Any) -> None:
        self._room = replace(self._room, **changes)

    @CHALLENGE.handler
    def do_challenge(self, name: str | None) -> None:
        """With no name, the room is for whoever is invited."""
        self._set(opponent=name)
        self._app.overlays.open_dialog(
            lambda: _dialog(self._room, is_guest=lacks_account(self._session))
        )

    @REGISTER_FIRST.handler
    async def do_register_first(self) -> None:
        async def come_back() -> None:
            self.do_challenge(self._room.opponent)

        await self._sign_in.then(come_back, needs_account=True)

    @CORRESPOND.handler
    def do_correspond(self) -> None:
        if self._room.pace is Pace.LIVE:
            self.do_room_clock("days")
        self.do_challenge(None)

    @ROOM_SIZE.handler
    def do_room_size(self, size: int) -> None:
        self._set(size=size)

    @ROOM_SIDE.handler
    def do_room_side(self, side: SideChoice) -> None:
        self._set(side=side)

    @ROOM_CLOCK.handler
    def do_room_clock(self, kind: ClockKind) -> None:
        self._set(clock=_CLOCKS[kind])

    @ROOM_MINUTES.handler
    def do_room_minutes(self, minutes: int) -> None:
        self._set(clock=replace(self._room.clock or TimeControl(), seconds=60 * minutes))

    @ROOM_INCREMENT.handler
    def do_room_increment(self, seconds: int) -> None:
        self._set(clock=replace(self._room.clock or TimeControl(), increment=seconds))

    @ROOM_PER_MOVE.handler
    def do_room_per_move(self, seconds: int) -> None:
        self._set(clock=TimeControl(per_move=seconds))

    @ROOM_DAYS.handler
    def do_room_days(self, days: int) -> None:
        self._set(clock=TimeControl(days=days))

    @ROOM_OPENING.handler
    def do_room_opening(self, opening: Opening) -> None:
        self._set(opening=opening)

    @ROOM_RATED.handler
    def do_room_rated(self, answer: bool) -> None:
        self._set(rated=answer)

    @ROOM_LISTED.handler
    def do_room_listed(self, answer: bool) -> None:
        self._set(listed=answer)

    @ROOM_SPECTATORS.handler
    def do_room_spectators(self, answer: bool) -> None:
        self._set(spectators=answer)

    @CREATE_ROOM.handler
    async def do_create_room(self) -> None:
        await self._sign_in.then(self._create, needs_account=self._room.rated)

    async def _create(self) -> None:
        wish = self._room
        wish = replace(wish, side="random") if wish.opening is Opening.SWAP2 else wish
        room = await self._session.api.post("rooms", wish, RoomId)
        self._app.router.go(f"room/{room.id}")


def _clock_choices(clock: TimeControl | None) -> h.Node:
    def numbers(
        legend: str, action: ValueAction[int], options: tuple[int, ...], chosen: int
    ) -> h.Element:
        return choice(legend, action, {n: n for n in options}, chosen)

    kinds: dict[ClockKind, str] = {
        "none": _("No clock"),
        "total": _("For the game"),
        "move": _("For each move"),
        "days": _("Correspondence"),
    }
    kind: ClockKind = "none"
    details = []
    if clock and clock.days:
        kind = "days"
        details = [numbers(_("Days for each move"), ROOM_DAYS, DAYS, clock.days)]
    elif clock and clock.per_move:
        kind = "move"
        details = [numbers(_("Seconds for each move"), ROOM_PER_MOVE, _PER_MOVE, clock.per_move)]
    elif clock and clock.seconds:
        kind = "total"
        details = [
            numbers(_("Minutes for each player"), ROOM_MINUTES, _MINUTES, clock.seconds // 60),
            numbers(
                _("Seconds added after each move"), ROOM_INCREMENT, _INCREMENTS, clock.increment
            ),
        ]
    return [choice(_("Clock"), ROOM_CLOCK, kinds, kind), details]


def _dialog(room: NewRoom, *, is_guest: bool) -> Dialog:
    sizes = {size: f"{size}×{size}" for size in SIZES}
    sides: dict[SideChoice, h.Node] = {
        "x": stone(Side.X),
        "random": _("Random"),
        "o": stone(Side.O),
    }
    listing = {False: _("Those I invite"), True: _("Anyone in the lobby")}
    # A rated game will ask for an account anyway.
    is_at_risk = is_guest and room.pace is Pace.CORRESPONDENCE and not room.rated
    # In Swap2 the sides are chosen on the board.
    has_side = not room.rated and room.opening is not Opening.SWAP2
    title, go = _("Create a room"), _("Create a room")
    if room.opponent:
        title, go = (
            _("Challenge {name}").format(name=isolated(room.opponent)),
            _("Send the challenge"),
        )
    return Dialog(
        title,
        [
            choice(_("Board"), ROOM_SIZE, sizes, room.size),
            _clock_choices(room.clock),
            is_at_risk and slow_game_advice(REGISTER_FIRST),
            h.div(".explained")[opening_choice(ROOM_OPENING, room.opening)],
            rated_choice(ROOM_RATED, rated=room.rated),
            has_side and choice(_("My side"), ROOM_SIDE, sides, room.side),
            not room.opponent and choice(_("Who can join"), ROOM_LISTED, listing, room.listed),
            spectators_choice(ROOM_SPECTATORS, allowed=room.spectators),
            h.div(".buttons.pinned")[button(go, CREATE_ROOM, primary=True)],
        ],
    )
