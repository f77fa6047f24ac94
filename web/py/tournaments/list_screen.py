"""The screen at `#/tournaments`."""

import htpy as h

from web.py.online.screen import OnlineScreen


class TournamentsScreen(OnlineScreen):
    # PLACEHOLDER
    async def load(self) -> None:
        pass

    def view(self) -> h.Node:
        return None
