"""Copies of the games that wait for the player's move, so that they open with no network."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.lobby import Card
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

    def cards(self) -> tuple[Card, ...]:
        """With no deadlines: a copy cannot tell whether its game has moved on."""
        return tuple(
            Card(s.id, s.settings, s.status, s.seats, None, len(s.moves), 0, s.moves, my_move=True)
            for s in self._saved.load().states.values()
        )

    def keep(self, state: State) -> None:
        if state.settings.pace is Pace.CORRESPONDENCE:
            states = {room: s for room, s in self._saved.load().states.items() if room != state.id}
            if state.may.move:
                states[state.id] = replace(state, chat=())
            self._saved.save(_Copies(dict(list(states.items())[-_MOST_GAMES:])))

    def keep_only(self, waiting: Iterable[Card]) -> None:
        """Drop the copies of games that have moved on elsewhere."""
        current, states = {card.id: card.moves for card in waiting}, self._saved.load().states
        kept = {room: s for room, s in states.items() if current.get(room) == s.moves}
        if kept != states:
            self._saved.save(_Copies(kept))

    def clear(self) -> None:
        self._saved.save(_Copies())
