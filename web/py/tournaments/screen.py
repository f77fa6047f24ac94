"""The screen at `#/tournament/ID`."""

import htpy as h

from web.py.online.screen import OnlineScreen


class TournamentScreen(OnlineScreen):
    # PLACEHOLDER
    async def load(self) -> None:
        pass

    def view(self) -> h.Node:
        return None
