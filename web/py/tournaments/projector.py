"""The screen at `#/projector/ID`."""

import htpy as h

from web.py.online.screen import OnlineScreen


class ProjectorScreen(OnlineScreen):
    # PLACEHOLDER
    async def load(self) -> None:
        pass

    def view(self) -> h.Node:
        return None
