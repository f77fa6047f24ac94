"""The list of community puzzles, at `#/community`."""

from typing import Any

import htpy as h
from msgspec.structs import replace

from backend.wire.puzzles import Order, PuzzlePage
from puzzles.puzzle import Theme
from web.py.community import views
from web.py.community.browsing import Browsing
from web.py.online.page_screen import PageScreen


class CommunityScreen(PageScreen):
    name = "community"

    browsing = Browsing()

    def enter(self, argument: str) -> None:
        self.browsing = Browsing.from_query(argument)
        super().enter(argument)

    async def load(self) -> None:
        self._page = await self.api.get(f"puzzles?{self.browsing.query}", PuzzlePage)

    def view(self) -> h.Node:
        return views.list_view(self._page, self.browsing, self.server.me)

    def _change(self, **changes: Any) -> None:
        self.browsing = replace(self.browsing, page=1, **changes)
        self.app.show_address(self.browsing.route)
        self.refresh()

    def do_order(self, order: str) -> None:
        self._change(order=Order(order))

    def do_author(self, author: str) -> None:
        self._change(author=author or None)

    def do_themes(self, _value: str) -> None:
        self.app.open_dialog(lambda: views.themes_dialog(self.browsing.theme))

    def do_puzzle_theme(self, theme: str) -> None:
        self.app.close_dialog()
        self._change(theme=Theme(theme) if theme else None)
