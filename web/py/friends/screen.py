"""The screen at `#/friends`."""

import htpy as h

from web.py.online.screen import OnlineScreen


class FriendsScreen(OnlineScreen):
    # PLACEHOLDER
    async def load(self) -> None:
        pass

    def view(self) -> h.Node:
        return None
