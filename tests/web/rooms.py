"""Rooms as a page holds them, made by the server's own steps."""

from msgspec.structs import replace

from backend.rooms import play, seating
from backend.rooms.viewer import Viewer
from backend.wire.accounts import Me
from backend.wire.rights import rights
from backend.wire.rooms import Move, Settings
from engine.rules import Side
from web.py.room.session import RoomSession

X, O = (Me(name, name, guest=False, moderator=False) for name in ("Xai", "Oanh"))  # noqa: E741


class Memory(dict):
    set = dict.__setitem__


def state_of(viewer, moves="", settings=None, **changes):
    """Both players are in the room, and `changes` are made to the state at time 0."""
    record = seating.opened("room", "", settings or Settings(side="x"), X, None, 0)
    record = seating.join(record, O, "game", Side.X, 0)
    for ply, point in enumerate(moves.split()):
        record = play.move(record, (X, O)[ply % 2].id, Move(ply, point), 0)
    state = Viewer(viewer, seated=True, ignored=()).state(record, (), 0)
    seats = tuple(replace(seat, away_since=None, rating=1500) for seat in state.seats)
    state = replace(state, **{"seats": seats} | changes)
    return replace(state, may=rights(state, viewer))


def session_in(state):
    room_session = RoomSession(state.id)
    room_session.take(state, 0)
    room_session.connected = True
    return room_session
