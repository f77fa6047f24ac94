"""What one socket has been shown of a person's home, and what it must be sent to stay current."""

from msgspec.structs import replace

from backend.lobby import lists
from backend.lobby.lists import HomeState
from backend.rooms.record import Record
from backend.wire.clocks import Pace
from backend.wire.lobby import Card, CardMoved, Home, HomeChanges
from backend.wire.rooms import Status

_PARTS = [name for name in HomeChanges.__struct_fields__ if name not in ("rooms", "gone")]


class HomeView:
    """A move costs the same however many games the person has."""

    def __init__(self, state: HomeState) -> None:
        self.marks = state.marks
        self._user, self._rest, self._seqs = state.user, state.home, state.seqs
        # The one that changed last comes last.
        self._cards = {card.id: card for card in reversed(state.home.rooms)}
        self.is_full = len(self._cards) == lists.OWN_LISTED
        self._slow_moves = 0

    @property
    def home(self) -> Home:
        return replace(self._rest, rooms=Home.by_urgency(reversed(self._cards.values())))

    def can_follow(self, record: Record) -> bool:
        """Whether `follow` will do for this room, or only the database can tell.

        A full list is read again before the player runs out of the games that it shows.
        """
        if record.room.status is not Status.PLAYING:
            return False
        if card := self._cards.get(record.room.id):
            is_listed = card.status is Status.PLAYING
        else:
            is_listed = self.is_full
        return is_listed and not (self.is_full and self._slow_moves >= lists.OWN_LISTED // 2)

    def shows(self, room: str) -> bool:
        return room in self._cards

    def follow(self, record: Record, unread: int | None = None) -> CardMoved | HomeChanges | None:
        """A game has gone on, or has brought a notice. None if that changes nothing."""
        room = record.room
        old = new = self._cards.get(room.id)
        if room.seq > self._seqs.get(room.id, -1):
            new = lists.card_of(record, self._user, self.marks.get(room.id, ()))
            self._cards.pop(room.id, None)
            self._cards[room.id], self._seqs[room.id] = new, room.seq
            self._slow_moves += self.is_full and room.settings.pace is not Pace.LIVE
        changed = (new,) if new and new != old else ()
        if unread not in (None, self._rest.unread):
            self._rest = replace(self._rest, unread=unread)
            return HomeChanges(changed, unread=self._rest.unread)
        if not changed:
            return None
        return _as_move(old, changed[0]) or HomeChanges(changed)

    def changes_since(self, old: "HomeView") -> HomeChanges | None:
        cards = reversed(self._cards.values())
        changes = HomeChanges(
            tuple(card for card in cards if card != old._cards.get(card.id)),
            tuple(room for room in old._cards if room not in self._cards),
            **{
                name: getattr(self._rest, name)
                for name in _PARTS
                if getattr(self._rest, name) != getattr(old._rest, name)
            },
        )
        return None if changes == HomeChanges() else changes


def _as_move(old: Card | None, new: Card) -> CardMoved | None:
    if not (old and new.moves):
        return None
    moved = CardMoved(new.id, new.moves[-1], new.deadline, new.my_move)
    return moved if old.after(moved) == new else None
