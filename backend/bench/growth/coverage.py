"""What the scenes must reach: every route, every kind of socket message, and every job."""

from collections.abc import Iterable
from typing import get_args

from litestar import Litestar
from litestar.routes import HTTPRoute

from backend.bench.growth.session import job_name
from backend.cluster.feature import Jobs
from backend.friends.socket import FriendsSocketHandler
from backend.http.sockets import SocketHandler
from backend.lobby.socket import HomeSocketHandler
from backend.lobby.viewer import LobbySocketHandler
from backend.rooms.socket import RoomSocketHandler
from backend.tournaments.socket import TournamentSocketHandler

_HANDLERS: dict[str, type[SocketHandler]] = {
    "/ws/rooms/{room}": RoomSocketHandler,
    "/ws/me": HomeSocketHandler,
    "/ws/lobby": LobbySocketHandler,
    "/ws/lobby/open": LobbySocketHandler,
    "/ws/friends": FriendsSocketHandler,
    "/ws/tournament/{tournament}": TournamentSocketHandler,
}


def left_out(app: Litestar, jobs: Jobs, measured: Iterable[str]) -> list[str]:
    """HEAD runs the same code as GET, and OPTIONS none of a route's."""
    wanted = set(map(job_name, jobs))
    for route in app.routes:
        path = route.path_format
        if isinstance(route, HTTPRoute):
            wanted |= {f"{method} {path}" for method in route.methods - {"HEAD", "OPTIONS"}}
        elif path in _HANDLERS:
            tags = [kind.__struct_config__.tag for kind in get_args(_HANDLERS[path].accepts)]
            wanted |= {f"{path} {tag}" for tag in (*tags, "close")}
        else:
            wanted.add(f"the messages of {path}")
    return sorted(wanted - {name.partition(", ")[0] for name in measured})
