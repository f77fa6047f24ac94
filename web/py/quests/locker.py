"""Progress on this device, kept apart for each person who uses it.

Every call reads the storage afresh, since another tab may have played, or signed in or out.
"""

from hashlib import sha256
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.accounts import Me
from backend.wire.quests import Progress, merge
from web.py.saved import Saved, Storage

KEY = "caro.quests"
_HOLDER_KEY = "caro.player"
_TOKEN_KEY = "caro.token"


class Shelves(Storage, Protocol):
    def remove(self, key: str) -> None: ...


class Kept(Struct, frozen=True):
    progress: Progress = Progress()
    unsent: bool = False
    """Whether it may hold something that the server lacks."""


class Holder(Struct, frozen=True):
    """Whose the token is, so that this is known with no network."""

    token_hash: str = ""
    person: str = ""
    guest: bool = False
    last_game: str | None = None
    """The newest of their online games that has been counted."""


class Locker:
    def __init__(self, storage: Shelves) -> None:
        self._storage = storage
        self._holder = Saved(storage, _HOLDER_KEY, Holder)

    @property
    def token(self) -> str | None:
        return self._storage.get(_TOKEN_KEY)

    @property
    def holder(self) -> Holder | None:
        """None with no token, and until the server has said whose a new one is."""
        token, holder = self.token, self._holder.load()
        return holder if token and holder.token_hash == _hash(token) else None

    @property
    def key(self) -> str:
        return _key_of(holder.person) if (holder := self.holder) else KEY

    def load(self) -> Progress:
        return self._at(self.key).load().progress

    def save(self, progress: Progress, *, unsent: bool = True) -> None:
        self._at(self.key).save(Kept(progress, unsent))

    def note_game(self, game: str) -> None:
        if holder := self.holder:
            self._holder.save(replace(holder, last_game=game))

    def admit(self, token: str, me: Me) -> None:
        """`token` is this person's. They take over what was earned here with no account."""
        if token != self.token:
            return
        before = self._holder.load()
        if holder := self.holder:
            # A tab may not have heard that its guest has become an account.
            self._holder.save(replace(holder, guest=holder.guest and me.guest))
        else:
            self._holder.save(Holder(_hash(token), me.id, me.guest))
        self._take_over(KEY)
        if before.person and before.person != me.id:
            (self._take_over if before.guest else self._put_away)(_key_of(before.person))

    def release(self) -> None:
        """Once the token has gone, leave nothing of its holder's in view."""
        if not self.token and (person := self._holder.load().person):
            self._put_away(_key_of(person))
            self._storage.remove(_HOLDER_KEY)

    def erase(self) -> None:
        self._storage.remove(self.key)

    def _take_over(self, key: str) -> None:
        if self._storage.get(key) is not None:
            self.save(merge(self.load(), self._at(key).load().progress))
            self._storage.remove(key)

    def _put_away(self, key: str) -> None:
        """What the server lacks waits here, unseen, for its owner to sign in again."""
        if not self._at(key).load().unsent:
            self._storage.remove(key)

    def overwritten(self, key: str, old: str, new: str) -> Progress | None:
        """What another tab's write replaced. If two wrote at once, some of it is missing now."""
        if key != self.key or self._storage.get(key) != new:
            return None
        return Saved(_Snapshot({key: old}), key, Kept).load().progress

    def _at(self, key: str) -> Saved[Kept]:
        return Saved(self._storage, key, Kept)


class _Snapshot(dict[str, str]):
    def set(self, key: str, text: str) -> None:
        self[key] = text

    def remove(self, key: str) -> None:
        self.pop(key, None)


def _key_of(person: str) -> str:
    return f"{KEY}.{person}"


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
