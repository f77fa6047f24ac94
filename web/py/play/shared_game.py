"""The game that all tabs play, as this tab last saw it, and the game that it replaced."""

from engine.rules import Board
from web.py.play.local_game import LocalGame
from web.py.play.store import GameStore
from web.py.storage.saved import Storage

# The game that a new one replaced is offered back until this many stones are played.
_MOVES_TO_REPENT = 2


class SharedGame:
    def __init__(self, storage: Storage) -> None:
        self._store = GameStore(storage)
        self.current, self.previous = self._store.load()

    def refresh(self) -> bool:
        """Read what another tab has stored, if one has. Do so before any change."""
        if is_stale := self._store.is_stale:
            self.current, self.previous = self._store.load()
        return is_stale

    def save(self, local_game: LocalGame) -> None:
        self.current = local_game
        self._store.save(local_game, self.previous)

    def settle_for(self, local_game: LocalGame) -> None:
        """Stop offering the previous game, if this one is well under way."""
        if local_game.moves_played > _MOVES_TO_REPENT:
            self.previous = None

    def set_aside(self) -> None:
        """Keep the current game to offer back, as another is about to replace it."""
        if self.current.moves_played or self.current.outcome:
            self.previous = self.current

    def take_previous(self) -> LocalGame | None:
        previous, self.previous = self.previous, None
        return previous

    def note_advice(self, board: Board) -> None:
        """Analysis and review can advise on a game as well as a hint can."""
        games = self.current.advised_on(board), self.previous and self.previous.advised_on(board)
        if games != (self.current, self.previous):
            self.current, self.previous = games
            self._store.save(*games)
