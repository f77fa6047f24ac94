"""A room's socket: one viewer's state, and the numbered events that keep it current."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from backend.wire.accounts import Person
from backend.wire.chat import CHAT_SHOWN, Said, Say
from backend.wire.clocks import Clocks
from backend.wire.rights import Rights, rights
from backend.wire.rooms import (
    Act,
    Configure,
    Cooldown,
    FirstMove,
    Look,
    Move,
    Offer,
    Reason,
    Remove,
    Room,
    Seat,
    Settings,
    Status,
)
from backend.wire.sockets import Error, Hello, Ping, Pong
from engine.openings.swap2 import Choice
from engine.rules import Outcome, Side


class State(Room, frozen=True, kw_only=True, tag="state"):
    """`me` is the viewer's id, and `at` the time of the latest news. Players get the `code`.

    `ignored` has the ids of those whom the viewer has muted or blocked. With `no_strangers`,
    the viewer hears only those whom they follow. `unreached` has the ids of the players who, by
    that setting of theirs, do not hear the viewer.
    """

    at: float
    me: str | None
    may: Rights
    code: str | None
    chat: tuple[Said, ...]
    ignored: tuple[str, ...]
    no_strangers: bool = False
    unreached: tuple[str, ...] = ()


class Changes(Struct, frozen=True):
    """The fields of the room that have a new value."""

    settings: Settings | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    seats: tuple[Seat, ...] | UnsetType = UNSET
    invited: Person | UnsetType | None = UNSET
    spectators: tuple[Person, ...] | UnsetType = UNSET
    watching: int | UnsetType = UNSET
    game: str | UnsetType | None = UNSET
    moves: tuple[str, ...] | UnsetType = UNSET
    clocks: Clocks | UnsetType | None = UNSET
    offers: tuple[Offer, ...] | UnsetType = UNSET
    result: Outcome | UnsetType | None = UNSET
    reason: Reason | UnsetType | None = UNSET
    first_move: FirstMove | UnsetType | None = UNSET
    cooldowns: tuple[Cooldown, ...] | UnsetType = UNSET
    chat_open: bool | UnsetType = UNSET
    dealt: int | UnsetType = UNSET
    choices: tuple[Choice, ...] | UnsetType = UNSET
    absent: Side | UnsetType | None = UNSET


class Moved(Struct, frozen=True, tag="move"):
    seq: int
    at: float
    ply: int
    point: str
    changes: Changes


class Updated(Struct, frozen=True, tag="update"):
    """With no changes, it stands in for an event that is hidden from this viewer."""

    seq: int
    at: float
    changes: Changes


Event = Moved | Said | Updated
ToRoom = Hello | Ping | Move | Say | Act | Configure | Remove | Look
FromRoom = State | Event | Pong | Error


class GapError(Exception):
    """An event was missed. Connect again, with `since`."""


def apply(state: State, event: State | Event) -> State:
    """The state after `event`. One that has been seen already changes nothing."""
    if isinstance(event, State):
        return event
    if event.seq <= state.seq:
        return state
    if event.seq > state.seq + 1:
        raise GapError
    state = replace(state, seq=event.seq, at=event.at)
    if isinstance(event, Said):
        return replace(state, chat=(*state.chat, event)[-CHAT_SHOWN:])
    if isinstance(event, Moved):
        state = replace(state, moves=(*state.moves, event.point))
    changed = {name: value for name, value in asdict(event.changes).items() if value is not UNSET}
    state = replace(state, **changed)
    return replace(state, may=rights(state, state.me))
