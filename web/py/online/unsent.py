"""The stored moves and chat messages that the server has yet to acknowledge.

Each change reads the storage afresh, since another tab may have written to it.
"""

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.chat import Say
from backend.wire.rooms import Move
from web.py.storage.saved import Saved, Storage

# Messages wait until their room is opened again, which may be never.
_MOST_MESSAGES = 200


class Pending(Struct, frozen=True):
    """`seq` is the room's when `user` made it. An earlier state says nothing of its fate."""

    user: str
    room: str
    seq: int
    message: Move | Say


class _Stored(Struct, frozen=True):
    """`moves` are by room, from a release that did not note whose they were."""

    moves: dict[str, Move] = {}
    pending: tuple[Pending, ...] = ()


class Unsent:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, "caro.outbox", _Stored)

    def of(self, user: str | None) -> list[Pending]:
        """The oldest first. Moves with no owner go to the first person who asks."""
        stored = self._saved.load()
        if user and stored.moves:
            adopted = (Pending(user, room, 0, move) for room, move in stored.moves.items())
            stored = _Stored(pending=(*adopted, *stored.pending))
            self._saved.save(stored)
        return [each for each in stored.pending if each.user == user]

    def add(self, new: Pending) -> None:
        stored = self._saved.load()
        pending = (*stored.pending, new)
        surplus = [each for each in pending if isinstance(each.message, Say)][:-_MOST_MESSAGES]
        self._saved.save(replace(stored, pending=tuple(p for p in pending if p not in surplus)))

    def remove(self, room: str, message: Move | Say) -> bool:
        """Whether it was still there."""
        stored = self._saved.load()
        left = tuple(p for p in stored.pending if (p.room, p.message) != (room, message))
        if left != stored.pending:
            self._saved.save(replace(stored, pending=left))
        return left != stored.pending

    def erase(self, user: str) -> None:
        stored = self._saved.load()
        self._saved.save(
            replace(stored, pending=tuple(p for p in stored.pending if p.user != user))
        )
