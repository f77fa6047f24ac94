"""The list of community puzzles, at `#/community`."""

from typing import Any

import htpy as h
from msgspec.structs import replace

from backend.wire.puzzles import Order, PuzzlePage
from puzzles.puzzle import Theme
from web.py.community import views
from web.py.community.actions import AUTHOR, ORDER, PUZZLE_THEME, THEMES
from web.py.community.filter import PuzzleFilter
from web.py.online.screen import OnlineScreen


class CommunityScreen(OnlineScreen):
    puzzle_filter = PuzzleFilter()

    def enter(self, argument: str) -> None:
        self.puzzle_filter = PuzzleFilter.from_query(argument)
        super().enter(argument)

    async def load(self) -> None:
        self._page = await self.api.get(f"puzzles?{self.puzzle_filter.query}", PuzzlePage)

    def view(self) -> h.Node:
        return views.list_view(self._page, self.puzzle_filter, self.session.me)

    def _change(self, **changes: Any) -> None:
        self.puzzle_filter = replace(self.puzzle_filter, page=1, **changes)
        self.app.router.show_address(self.puzzle_filter.route)
        self.refresh()

    @ORDER.handler
    def do_order(self, order: Order) -> None:
        self._change(order=order)

    @AUTHOR.handler
    def do_author(self, author: str | None) -> None:
        self._change(author=author)

    @THEMES.handler
    def do_themes(self) -> None:
        self.app.overlays.open_dialog(lambda: views.themes_dialog(self.puzzle_filter.theme))

    @PUZZLE_THEME.handler
    def do_puzzle_theme(self, theme: Theme | None) -> None:
        self.app.overlays.close_dialog()
        self._change(theme=theme)
