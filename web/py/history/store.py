"""The player's finished games."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from time import time

from msgspec import Struct

from backend.wire.history import Time
from engine.rules import Game, Outcome, RuleError, Side
from web.py.browser.interface import StorageChange
from web.py.history.entries import Entry
from web.py.history.exchange import HistoryExchange
from web.py.history.player_games import KEY, PlayerGames
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.play.local_game import LocalGame
from web.py.play.screen import PlayScreen
from web.py.play.store import GameStore
from web.py.progress.tabs import practice_store
from web.py.shell.app import App
from web.py.shell.events import GamePlayed, PlayerEvent
from web.py.storage.saved import Saved
from web.py.sync.exchange import PlayerChangedError
from web.py.sync.hooks import SyncHooks

_LAST_KEY = f"{KEY}.last"
# The game on the Play screen is looked for among this many of the latest.
_RECENT = 50


@dataclass(frozen=True)
class PastGame:
    id: str
    game: Game
    outcome: Outcome
    side: Side | None
    """The player's side. None if two people played at one device."""
    ended_at: float


class _LastKept(Struct, frozen=True):
    """So that the game on the Play screen keeps its id, whoever signs in or out."""

    fingerprint: str = ""
    ended_at: Time = 0


def full_storage_text() -> str:
    return _("This browser's storage is full, so new games are not saved on this device.")


class GameHistory:
    def __init__(self, app: App) -> None:
        self._app, self._hooks = app, app.shared(SyncHooks)
        player_stores = app.shared(practice_store).player_stores
        self.games = PlayerGames(player_stores)
        self._player_stores = player_stores
        self._exchange = HistoryExchange(self.games, player_stores)
        self._last = Saved(app.storage, _LAST_KEY, _LastKept)
        self._hooks.exchanges.append(self._exchange.run)
        app.on_player_event.append(self._on_event)
        app.shared(PlayScreen).on_ended_again.append(self.entry_of)
        app.browser.on_storage(self._on_storage)
        if app.storage.get(_LAST_KEY) is None:
            self._begin()

    def count(self) -> int:
        return sum(summary.games for summary in self.games.summaries())

    def latest(self, most: int, skip: int = 0) -> Sequence[PastGame]:
        """Newest first."""
        entries = islice(self.games.newest_first(), skip, skip + most)
        return [game for entry in entries if (game := replayed(entry))]

    def fetch(self) -> None:
        """Ask the server, if there is one, for the games that ended elsewhere."""
        self._hooks.ask(True)

    async def sync_now(self, session: Session, *, look_around: bool) -> None:
        """For what must wait for the sync. Raises `ApiError`."""
        if (token := session.api.token) and (me := await session.whoami()):
            if token == session.api.token:
                self._player_stores.admit(token, me)
            with suppress(PlayerChangedError):
                await self._exchange.run(session.api, look_around)

    def entry_of(self, local_game: LocalGame) -> Entry | None:
        """None until it is over. The game is kept, unless it is among the latest already."""
        if not (entry := _entry(local_game)):
            return None
        fingerprint, last = entry.fingerprint, self._last.load()
        for kept in islice(self.games.newest_first(), _RECENT):
            if kept.moves == entry.moves and kept.fingerprint == fingerprint:
                return kept
        return self._keep(entry, last.ended_at if last.fingerprint == fingerprint else time())

    def entry_with(self, game: Game) -> Entry | None:
        """The latest game with these moves, among the recent ones."""
        moves = "".join(map(str, game.moves))
        recent = islice(self.games.newest_first(), _RECENT)
        return next(
            (kept for kept in recent if (kept.size, kept.moves) == (game.size, moves)), None
        )

    def _begin(self) -> None:
        """The Play screen's two games have no time. Two tabs that start together give them one."""
        current, previous = GameStore(self._app.storage).load()
        minute = time() // 60 * 60
        self._last.save(_LastKept())
        for local_game, ended_at in ((previous, minute - 1), (current, minute)):
            # One that is not yet counted is about to be announced.
            if local_game and local_game.counted and (entry := _entry(local_game)):
                self._keep(entry, ended_at)

    def _keep(self, entry: Entry, ended_at: float) -> Entry:
        entry = entry.dated(round(ended_at, 3))
        was_overflowing = self.games.is_overflowing
        self.games.add([entry])
        if self.games.is_overflowing and not was_overflowing:
            self._app.overlays.toast(full_storage_text(), "history")
        self._last.save(_LastKept(entry.fingerprint, entry.ended_at))
        self._hooks.ask(False)
        return entry

    def _on_event(self, event: PlayerEvent) -> None:
        if isinstance(event, GamePlayed):
            facts = event.game, event.outcome, event.level, event.side
            self._keep(Entry.of_play(*facts, helped=event.helped).opened_as(event), time())

    def _on_storage(self, change: StorageChange) -> None:
        if change.key and change.key.startswith(KEY):
            if change.old and change.new:
                self.games.mend(change.key, change.old)
            self._app.render()


def _entry(local_game: LocalGame) -> Entry | None:
    if not (outcome := local_game.outcome):
        return None
    facts = local_game.game, outcome, local_game.level, local_game.side
    return Entry.of_play(*facts, helped=local_game.helped).opened_as(local_game)


@lru_cache(maxsize=32)
def replayed(entry: Entry) -> PastGame | None:
    """None if its moves were damaged."""
    with suppress(RuleError):
        return PastGame(entry.id, entry.game(), entry.result, entry.side, entry.ended_at)
    return None
