"""The current game, which every tab shares."""

from web.py.play.local_game import LocalGame
from web.py.play.records import SavedGames
from web.py.storage.saved import Saved, Storage

KEY = "caro.game"


class GameStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._saved = Saved(storage, KEY, SavedGames, SavedGames.opened)
        # A tab of release 0.1.0 writes its own game over the first key, however old that game is.
        self._spare = Saved(storage, f"{KEY}.spare", SavedGames, SavedGames.opened)
        self._seen: str | None = None

    @property
    def is_stale(self) -> bool:
        """Whether another tab has written since this one last read or wrote."""
        return self._storage.get(KEY) != self._seen

    def load(self) -> tuple[LocalGame, LocalGame | None]:
        """The game, and one to offer back."""
        self._seen = self._storage.get(KEY)
        current, previous = self._saved.load().opened()
        spare, _ = self._spare.load().opened()
        is_lost = spare.is_in_progress and not current.continues(spare)
        return current, spare if is_lost else previous

    def save(self, current: LocalGame, previous: LocalGame | None) -> None:
        games = SavedGames.of(current, previous)
        self._spare.save(games)
        self._saved.save(games)
        self._seen = self._storage.get(KEY)
