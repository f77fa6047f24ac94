"""The actions of the dialog that opens a room."""

from typing import Literal

from engine.openings.rule import Opening
from web.py.ui.action_types import PlainAction, ValueAction

ClockKind = Literal["none", "total", "move", "days"]
SideChoice = Literal["x", "random", "o"]

CHALLENGE = ValueAction[str | None]("challenge")
CORRESPOND = PlainAction("correspond")
ROOM_SIZE = ValueAction[int]("room-size")
ROOM_SIDE = ValueAction[SideChoice]("room-side")
ROOM_CLOCK = ValueAction[ClockKind]("room-clock")
ROOM_MINUTES = ValueAction[int]("room-minutes")
ROOM_INCREMENT = ValueAction[int]("room-increment")
ROOM_PER_MOVE = ValueAction[int]("room-per-move")
ROOM_DAYS = ValueAction[int]("room-days")
ROOM_OPENING = ValueAction[Opening]("room-opening")
ROOM_RATED = ValueAction[bool]("room-rated")
ROOM_LISTED = ValueAction[bool]("room-listed")
ROOM_SPECTATORS = ValueAction[bool]("room-spectators")
CREATE_ROOM = PlainAction("create-room")
REGISTER_FIRST = PlainAction("register-first")
