"""Progress on this device, kept apart for each person who uses it.

Every call reads the storage afresh, since another tab may have played, or signed in or out.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from backend.wire import practice, quests
from backend.wire.accounts import Me
from web.py.progress.waiting import Waiting
from web.py.saved import Saved, Storage

T = TypeVar("T")
_TOKEN_KEY = "caro.token"


class Kept(Struct, Generic[T], frozen=True):
    progress: T | None = None
    unsent: bool = False
    """Whether it may hold something that the server lacks."""


class Holder(Struct, frozen=True):
    """Whose the token is, so that this is known with no network."""

    token_hash: str = ""
    person: str = ""
    guest: bool = False
    last_game: str | None = None
    """The newest of their online games that has been counted."""


class Locker(Generic[T]):
    """One kind of value: under `name` with no sign-in, and under `name.ID` for each person."""

    def __init__(
        self, lockers: "Lockers", name: str, kind: type[T], merge: Callable[[T, T], T]
    ) -> None:
        self._lockers, self._storage, self._name = lockers, lockers.storage, name
        self.kind, self.merge = kind, merge
        self._last: tuple[str | None, T] = None, kind()

    @property
    def key(self) -> str:
        return self._key_of(self._lockers.person)

    def load(self) -> T:
        """Every drawing asks, so the same text is decoded only once."""
        key = self.key
        if (text := self._storage.get(key)) != self._last[0]:
            self._last = text, self._read(self._storage, key)
        return self._last[1]

    def save(self, value: T, *, unsent: bool = True) -> None:
        self._at(self._storage, self.key).save(Kept(value, unsent))

    def add(self, copy: T) -> None:
        kept = self.load()
        if (merged := self.merge(kept, copy)) != kept:
            self.save(merged)

    def take_over(self, person: str) -> None:
        if self._storage.get(key := self._key_of(person)) is not None:
            self.add(self._read(self._storage, key))
            self._storage.remove(key)

    def put_away(self, person: str) -> None:
        """What the server lacks waits here, unseen, for its owner to sign in again."""
        if not self._at(self._storage, key := self._key_of(person)).load().unsent:
            self._storage.remove(key)

    def overwritten(self, key: str, old: str | None, new: str | None) -> T | None:
        """What another tab's write replaced. If two wrote at once, some of it is missing now."""
        if not (old and new) or key != self.key or self._storage.get(key) != new:
            return None
        return self._read(_Snapshot({key: old}), key)

    def _key_of(self, person: str) -> str:
        return f"{self._name}.{person}" if person else self._name

    def _read(self, storage: Storage, key: str) -> T:
        return self._at(storage, key).load().progress or self.kind()

    def _at(self, storage: Storage, key: str) -> Saved[Kept[T]]:
        generic: Any = Kept
        return Saved(storage, key, generic[self.kind])


class Lockers:
    """Knows who is at the device, and hands every kind of value over when that changes."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._holder = Saved(storage, "caro.player", Holder)
        self.quests = Locker(self, "caro.quests", quests.Progress, quests.merge)
        self.practice = Locker(self, "caro.practice", practice.Practice, practice.merge)
        self.waiting = Locker(self, "caro.waiting", Waiting, Waiting.followed_by)
        self._all: list[Locker[Any]] = [self.quests, self.practice, self.waiting]

    @property
    def token(self) -> str | None:
        return self.storage.get(_TOKEN_KEY)

    @property
    def holder(self) -> Holder | None:
        """None with no token, and until the server has said whose a new one is."""
        token, holder = self.token, self._holder.load()
        return holder if token and holder.token_hash == _hash(token) else None

    @property
    def person(self) -> str:
        """Empty while there is no holder."""
        return holder.person if (holder := self.holder) else ""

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
        for locker in self._all:
            if before.person and before.person != me.id:
                (locker.take_over if before.guest else locker.put_away)(before.person)
            locker.take_over("")

    def release(self) -> None:
        """Once the token has gone, leave nothing of its holder's in view."""
        if not self.token and (person := self._holder.load().person):
            for locker in self._all:
                locker.put_away(person)
            self._holder.remove()

    def erase(self) -> None:
        for locker in self._all:
            self.storage.remove(locker.key)


class _Snapshot(dict[str, str]):
    def set(self, key: str, text: str) -> None:
        self[key] = text

    def remove(self, key: str) -> None:
        self.pop(key, None)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
