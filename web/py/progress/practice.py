"""The one way in which progress in lessons, in puzzles and against the computer changes here."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from secrets import token_hex

from msgspec import Struct

from backend.wire.practice import Practice, Results
from web.py.progress.player_store import PlayerStores
from web.py.storage.saved import Saved


class DeviceId(Struct, frozen=True):
    """Random, and never sent. The parts of a tally that this device adds to are named from it."""

    id: str = ""


class PracticeStore:
    def __init__(self, player_stores: PlayerStores) -> None:
        self.player_stores, self.player_store = player_stores, player_stores.practice
        self._device = Saved(player_stores.storage, "caro.device", DeviceId)
        self.share: Callable[[bool], None] = lambda _look_around: None
        """Asks for an exchange with the server, where there is one."""

    def progress(self) -> Practice:
        return self.player_store.load()

    def take(self, copy: Practice) -> None:
        self.player_store.add(copy)

    def record(self, news: Practice) -> None:
        self.take(news)
        self.share(False)

    def count(self, results: Mapping[int, Results]) -> None:
        """Add to the tally, by level."""
        name = self._own_part()
        part = self.progress().tally.get(name, {})
        sums = {level: add(part.get(level, (0, 0, 0)), more) for level, more in results.items()}
        self.record(Practice(tally={name: sums}))

    def _own_part(self) -> str:
        """With none at hand it begins another, since the server may hold an earlier one."""
        device = self._device.change(lambda old: old if old.id else DeviceId(token_hex(8)))
        prefix = sha256(f"{device.id} {self.player_stores.person}".encode()).hexdigest()[:10]
        own = (name for name in self.progress().tally if name.startswith(prefix))
        return next(own, prefix + token_hex(4))


def add(one: Results, other: Results) -> Results:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]
