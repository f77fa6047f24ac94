"""The screen at `#/history`. The rest of the address has its filters."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from web.py.history import views
from web.py.history.actions import (
    BY_KIND,
    BY_OPPONENT,
    BY_RESULT,
    BY_SIZE,
    CLEAR_FILTERS,
    DOWNLOAD,
    DOWNLOAD_PART,
    FILTER,
    MORE_GAMES,
    MORE_OPPONENTS,
    Facet,
)
from web.py.history.chunks import Summary
from web.py.history.entries import Entry, Kind, Result
from web.py.history.filters import Filter, Score, by_opponent
from web.py.history.sgf_files import in_files, sgf_of
from web.py.history.store import GameHistory
from web.py.history.views import Listing
from web.py.history.words import own_name
from web.py.i18n.language import _
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.screen import Screen
from web.py.ui.layout import Parts

PAGE = 20
# After writing this many games as SGF, the page gets a turn.
_GAMES_AT_ONCE = 100


class HistoryScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._history = app.shared(GameHistory)
        self._games = self._history.games
        self._filter, self._shown, self._opponents_shown = Filter(), PAGE, PAGE
        self._files: list[list[str]] = []
        # Every drawing asks, and a filter reads every game.
        self._search = lru_cache(maxsize=1)(self._search_now)

    def enter(self, argument: str) -> None:
        """Coming back from a game keeps the filters, the length of the list and the place in it."""
        router = self.app.router
        if (chosen := Filter.from_address(argument)) != self._filter:
            self._filter, self._shown = chosen, PAGE
        elif (router.came_from or "").startswith("game/"):
            router.places.return_to(router.address)
        self._history.fetch()

    def leave(self) -> None:
        super().leave()
        self._files = []

    def refresh(self) -> None:
        """A dialog may hold the games of someone who has signed out."""
        self.app.overlays.close_dialog()

    def parts(self) -> Parts:
        summaries, chosen = tuple(self._games.summaries()), self._filter
        if chosen == Filter():
            score = Score(*map(sum, zip(*(summary.score for summary in summaries), strict=True)))
            games = list(islice(self._games.newest_first(), self._shown))
            listing = Listing(games, self._history.count(), score)
        else:
            found = self._search(chosen, summaries)
            listing = found._replace(games=found.games[: self._shown])
        is_overflowing = self._games.is_overflowing
        return {"page": views.history_view(listing, chosen, is_overflowing=is_overflowing)}

    def _search_now(self, chosen: Filter, _stored: Sequence[Summary]) -> Listing:
        against = list(filter(Filter(chosen.opponent).allows, self._games.newest_first()))
        scored = list(filter(chosen._replace(result=None).allows, against))
        games = list(filter(chosen.allows, scored))
        rival = against[0] if against and chosen.opponent else None
        return Listing(games, len(games), Score.of(scored), rival)

    def _choose(self, chosen: Filter) -> None:
        self._filter, self._shown = chosen, PAGE
        self.app.overlays.close_dialog()
        self.app.router.show_address(f"history/{chosen.address}".removesuffix("/"))

    @FILTER.handler
    def do_filter(self, facet: Facet) -> None:
        chosen, open_dialog = self._filter, self.app.overlays.open_dialog
        if facet != "opponent":
            open_dialog(lambda: views.filter_dialog(facet, chosen))
            return
        games, self._opponents_shown = by_opponent(self._games.newest_first()), PAGE
        open_dialog(lambda: views.opponents_dialog(games, self._opponents_shown, chosen.opponent))

    @MORE_OPPONENTS.handler
    def do_more_opponents(self) -> None:
        self._opponents_shown *= 3

    @BY_OPPONENT.handler
    def do_opponent(self, opponent: str | None) -> None:
        self._choose(self._filter._replace(opponent=opponent))

    @BY_RESULT.handler
    def do_result(self, result: Result | None) -> None:
        self._choose(self._filter._replace(result=result))

    @BY_SIZE.handler
    def do_size(self, size: int | None) -> None:
        self._choose(self._filter._replace(size=size))

    @BY_KIND.handler
    def do_kind(self, kind: Kind | None) -> None:
        self._choose(self._filter._replace(kind=kind))

    @CLEAR_FILTERS.handler
    def do_clear_filters(self) -> None:
        self._choose(Filter())

    @MORE_GAMES.handler
    def do_more(self) -> None:
        self._shown += PAGE

    @DOWNLOAD.handler
    async def do_download(self) -> None:
        games: list[Entry] = list(filter(self._filter.allows, self._games.newest_first()))
        if not games:
            raise RefusalError(_("No games match these filters."))
        name, texts = own_name(self.app), []
        for number, game in enumerate(games, 1):
            texts.append(sgf_of(game, name))
            if number % _GAMES_AT_ONCE == 0:
                await asyncio.sleep(0)
        files = in_files(texts)
        if len(files) == 1:
            self.app.device.save_text(self.app.site.file_name("games.sgf"), "".join(texts))
        elif self.app.router.screen is self:
            self._files = files
            self.app.overlays.open_dialog(lambda: views.parts_dialog([*map(len, files)]))

    @DOWNLOAD_PART.handler
    def do_download_part(self, number: int) -> None:
        self.app.device.save_text(
            self.app.site.file_name(f"games-{number + 1}.sgf"), "".join(self._files[number])
        )
