"""What this device knows of its players without asking the server."""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from web.py.storage.saved import Saved, Storage

_MOST_ROOMS = 50


class Seated(Struct, frozen=True):
    """`warned` is whether they have been told that the host shares the players' chat."""

    user: str
    warned: bool = False


class _Known(Struct, frozen=True):
    """`user` holds the token with this `digest`. `seats` are by room, the oldest first."""

    digest: str = ""
    user: str | None = None
    seats: dict[str, Seated] = {}


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Identity:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, "caro.identity", _Known)

    def owner(self, token: str) -> str | None:
        known = self._saved.load()
        return known.user if known.digest == _digest(token) else None

    def set_owner(self, token: str, user: str) -> None:
        self._saved.save(replace(self._saved.load(), digest=_digest(token), user=user))

    def seated(self, room: str) -> Seated | None:
        """Who last played in this room on this device."""
        return self._saved.load().seats.get(room)

    def set_seated(self, room: str, seated: Seated) -> None:
        known = self._saved.load()
        others = [(name, each) for name, each in known.seats.items() if name != room]
        self._saved.save(replace(known, seats=dict([*others, (room, seated)][-_MOST_ROOMS:])))

    def erase(self, user: str) -> None:
        known = self._saved.load()
        seats = {room: each for room, each in known.seats.items() if each.user != user}
        self._saved.save(_Known(seats=seats) if known.user == user else replace(known, seats=seats))
