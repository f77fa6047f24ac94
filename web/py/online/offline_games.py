"""Copies of the games that wait for the player, so that they open with no network."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.events import State
from backend.wire.lobby import Card
from web.py.storage.saved import Saved, Storage

_KEY = "caro.shelf"
_MOST_GAMES = 30


class _Copies(Struct, frozen=True):
    """By room, the oldest first."""

    states: dict[str, State] = {}


class OfflineGames:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, _KEY, _Copies)

    def find(self, room: str) -> State | None:
        return self._saved.load().states.get(room)

    def cards(self) -> tuple[Card, ...]:
        """With no deadlines: a copy cannot tell whether its game has moved on."""
        return tuple(
            Card(s.id, s.settings, s.status, s.seats, None, len(s.moves), 0, s.moves, my_move=True)
            for s in self._saved.load().states.values()
            if s.may.move
        )

    def keep(self, state: State, *, wanted: bool | None = None) -> None:
        """Store or drop the room's copy. By default it is wanted while it is the player's move."""
        stored = self._saved.load().states
        # Another tab may be further on.
        if (copy := stored.get(state.id)) and copy.me == state.me and copy.seq > state.seq:
            return
        states = {room: s for room, s in stored.items() if room != state.id}
        if state.may.move if wanted is None else wanted:
            states[state.id] = replace(state, chat=())
        if states != stored:
            self._saved.save(_Copies(dict(list(states.items())[-_MOST_GAMES:])))

    def keep_only(self, waiting: Iterable[Card]) -> None:
        """Drop the copies of games that have moved on elsewhere."""
        current, states = {card.id: card.moves for card in waiting}, self._saved.load().states
        kept = {room: s for room, s in states.items() if current.get(room) == s.moves}
        if kept != states:
            self._saved.save(_Copies(kept))

    def clear(self) -> None:
        self._saved.save(_Copies())
