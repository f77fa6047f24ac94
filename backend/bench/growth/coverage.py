"""What the scenes must reach: every route, every kind of socket message, and every job."""

from collections.abc import Iterable
from typing import get_args

from litestar.routes import HTTPRoute

from backend.bench.growth.session import job_name
from backend.cluster.feature import Jobs
from backend.http.socket_routes import SocketRoutes


def left_out(app: SocketRoutes, jobs: Jobs, measured: Iterable[str]) -> list[str]:
    """HEAD runs the same code as GET, and OPTIONS none of a route's."""
    wanted = set(map(job_name, jobs))
    for route in app.api.routes:
        assert isinstance(route, HTTPRoute)
        wanted |= {
            f"{method} {route.path_format}" for method in route.methods - {"HEAD", "OPTIONS"}
        }
    for path, handler in app.handlers.items():
        tags = [kind.__struct_config__.tag for kind in get_args(handler.accepts)]
        wanted |= {f"{path} {tag}" for tag in (*tags, "close")}
    return sorted(wanted - {name.partition(", ")[0] for name in measured})
