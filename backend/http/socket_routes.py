"""Gives each new WebSocket to the handler for its path.

Litestar's routing took an eighth of the cost of opening one, and a handler needs none of it.
"""

from collections.abc import Mapping

from litestar import Litestar
from litestar.enums import ScopeType
from litestar.types import Receive, Scope, Send
from litestar.utils import normalize_path

from backend.http.addresses import address_of
from backend.http.connection import CONNECTION
from backend.http.open_sockets import RunningGames
from backend.http.sockets import Socket, SocketHandler


class SocketRoutes:
    """Requests go on to `api`. A path may end in one parameter, as `/ws/rooms/{room}` does."""

    def __init__(
        self,
        api: Litestar,
        handlers: Mapping[str, type[SocketHandler]],
        running_games: RunningGames,
    ) -> None:
        self.api, self.handlers = api, handlers
        self._parents = {path.partition("/{")[0]: path for path in handlers if "{" in path}
        self._shared = api.state.node, api.state.authenticate, running_games

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.WEBSOCKET:
            await self.api(scope, receive, send)
            return
        path = normalize_path(scope["path"])
        parent, _, parameter = path.rpartition("/")
        scope["path_template"] = route = self._parents.get(parent, path)
        if route not in self.handlers:
            await send({"type": "websocket.close", "code": 1008, "reason": None})
            return
        address = address_of(scope["client"])
        socket = Socket(scope["state"][CONNECTION], address, parameter, *self._shared)
        await self.handlers[route](socket).run()
