"""The dialog that opens a room, or challenges someone."""

from typing import Any

import htpy as h
from msgspec.structs import replace

from backend.wire.clocks import DAYS, Pace, TimeControl
from backend.wire.rooms import NewRoom, RoomId
from engine.rules import SIZES, Side
from web.py.account.gate import Gate
from web.py.controls import button, choice, stone
from web.py.language import _
from web.py.online.server import Server
from web.py.online.words import isolated
from web.py.shell.app import App
from web.py.shell.views import Dialog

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
    def __init__(self, app: App, server: Server, gate: Gate) -> None:
        self._app, self._server, self._gate = app, server, gate
        self._room = NewRoom()
        app.add_actions(self)

    def _set(self, **changes: Any) -> None:
        self._room = replace(self._room, **changes)

    def do_challenge(self, name: str) -> None:
        """With no name, the room is for whoever is invited."""
        self._set(opponent=name or None)
        self._app.open_dialog(lambda: _dialog(self._room))

    def do_correspond(self, _value: str) -> None:
        if self._room.pace is Pace.LIVE:
            self.do_room_clock("days")
        self.do_challenge("")

    def do_room_size(self, size: str) -> None:
        self._set(size=int(size))

    def do_room_side(self, side: str) -> None:
        self._set(side=side)

    def do_room_clock(self, kind: str) -> None:
        self._set(clock=_CLOCKS[kind])

    def do_room_minutes(self, minutes: str) -> None:
        self._set(clock=replace(self._room.clock or TimeControl(), seconds=60 * int(minutes)))

    def do_room_increment(self, seconds: str) -> None:
        self._set(clock=replace(self._room.clock or TimeControl(), increment=int(seconds)))

    def do_room_per_move(self, seconds: str) -> None:
        self._set(clock=TimeControl(per_move=int(seconds)))

    def do_room_days(self, days: str) -> None:
        self._set(clock=TimeControl(days=int(days)))

    def do_room_rated(self, answer: str) -> None:
        self._set(rated=answer == "True")

    def do_room_listed(self, answer: str) -> None:
        self._set(listed=answer == "True")

    def do_room_spectators(self, answer: str) -> None:
        self._set(spectators=answer == "True")

    async def do_create_room(self, _value: str) -> None:
        await self._gate.then(self._create, needs_account=self._room.rated)

    async def _create(self) -> None:
        room = await self._server.api.post("rooms", self._room, RoomId)
        self._app.go(f"room/{room.id}")


def rated_choice(action: str, *, rated: bool) -> h.Element:
    return choice(_("Kind of game"), action, {"False": _("Casual"), "True": _("Rated")}, rated)


def spectators_choice(action: str, *, allowed: bool) -> h.Element:
    return choice(
        _("Spectators"), action, {"True": _("Allowed"), "False": _("Not allowed")}, allowed
    )


def _clock_choices(clock: TimeControl | None) -> h.Node:
    def numbers(legend: str, action: str, options: tuple[int, ...], chosen: int) -> h.Element:
        return choice(legend, action, {str(n): n for n in options}, chosen)

    kinds = {
        "none": _("No clock"),
        "total": _("For the game"),
        "move": _("For each move"),
        "days": _("Correspondence"),
    }
    kind, details = "none", []
    if clock and clock.days:
        kind = "days"
        details = [numbers(_("Days for each move"), "room-days", DAYS, clock.days)]
    elif clock and clock.per_move:
        kind = "move"
        details = [numbers(_("Seconds for each move"), "room-per-move", _PER_MOVE, clock.per_move)]
    elif clock and clock.seconds:
        kind = "total"
        details = [
            numbers(_("Minutes for each player"), "room-minutes", _MINUTES, clock.seconds // 60),
            numbers(
                _("Seconds added after each move"), "room-increment", _INCREMENTS, clock.increment
            ),
        ]
    return [choice(_("Clock"), "room-clock", kinds, kind), details]


def _dialog(room: NewRoom) -> Dialog:
    sizes = {str(size): f"{size}×{size}" for size in SIZES}
    sides: dict[str, h.Node] = {"x": stone(Side.X), "random": _("Random"), "o": stone(Side.O)}
    listing = {"False": _("Those I invite"), "True": _("Anyone in the lobby")}
    title, go = _("Create a room"), _("Create a room")
    if room.opponent:
        title, go = (
            _("Challenge {name}").format(name=isolated(room.opponent)),
            _("Send the challenge"),
        )
    return Dialog(
        title,
        [
            choice(_("Board"), "room-size", sizes, room.size),
            _clock_choices(room.clock),
            rated_choice("room-rated", rated=room.rated),
            not room.rated and choice(_("My side"), "room-side", sides, room.side),
            not room.opponent and choice(_("Who can join"), "room-listed", listing, room.listed),
            spectators_choice("room-spectators", allowed=room.spectators),
            h.div(".buttons.pinned")[button(go, "create-room", primary=True)],
        ],
    )
