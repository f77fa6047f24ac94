"""The friends' card in the lobby."""

import htpy as h

from web.py.shell.app import App


class FriendsCard:
    """The lobby tells it when it comes into view, and when it goes."""

    # PLACEHOLDER
    def __init__(self, app: App) -> None:
        self._app = app

    def enter(self) -> None:
        pass

    def leave(self) -> None:
        pass

    def view(self) -> h.Node:
        return None
