"""Rooms for the pure steps. The host has X, and the game begins at time 0."""

from backend.cluster.outages import Outage
from backend.rooms import outage_steps, play, seating
from backend.wire.accounts import Me
from backend.wire.clocks import TimeControl
from backend.wire.rooms import Action, Move, Settings
from engine.rules import Side

HOST, OPPONENT, WATCHER = (Me(name, name, False, False) for name in ("x", "o", "watcher"))


def waiting(clock=None, **settings):
    settings = Settings(clock=clock and TimeControl(**clock), **settings)
    return seating.opened("room", "CODE", settings, HOST, None, 0)


def playing(moves="", **settings):
    record = seating.join(waiting(**settings), OPPONENT, "first", Side.X, 0)
    for point in moves.split():
        record = moved(record, point, 0)
    return record


def moved(record, point, now, thought=None):
    room = record.room
    mover = room.seat_on(room.actor).user.id
    return play.move(record, mover, Move(len(room.moves), point, thought=thought), now)


def after_outage(record, down, up, grace=0, cut_off=tuple(Side)):
    return outage_steps.after_outages(record, [(Outage(down, up, grace), cut_off)])


def acted(record, *turns, now=0):
    """Each turn is like "x draw"."""
    for turn in turns:
        user, action = turn.split()
        record = play.act(record, user, Action(action), "next", now)
    return record
