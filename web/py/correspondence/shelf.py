"""Copies of the games that wait for the player's move, so that they open with no network."""

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.clocks import Pace
from backend.wire.events import State
from web.py.saved import Saved, Storage

_KEY = "caro.shelf"
_MOST_GAMES = 30


class _Copies(Struct, frozen=True):
    """By room, the oldest first."""

    states: dict[str, State] = {}


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, _KEY, _Copies)

    def find(self, room: str) -> State | None:
        return self._saved.load().states.get(room)

    def keep(self, state: State) -> None:
        if state.settings.pace is Pace.CORRESPONDENCE:
            states = {room: s for room, s in self._saved.load().states.items() if room != state.id}
            if state.may.move:
                states[state.id] = replace(state, chat=())
            self._saved.save(_Copies(dict(list(states.items())[-_MOST_GAMES:])))

    def clear(self) -> None:
        self._saved.save(_Copies())
