"""What a load balancer and the page ask first."""

import asyncio

from litestar import get
from litestar.datastructures import CacheControlHeader

from backend.cluster.tables import HeartbeatRow
from backend.errors import RefusedError
from backend.http.request import COUNTED_APART, ApiRequest
from backend.wire.errors import ErrorCode

HEALTHY_WITHIN = 10


@get("/api/health", opt=COUNTED_APART)
async def health(request: ApiRequest) -> dict[str, str]:
    try:
        async with asyncio.timeout(HEALTHY_WITHIN):
            await request.node.ready()
            await HeartbeatRow.count()
    except Exception:
        # The jobs have logged why.
        raise RefusedError(ErrorCode.UNAVAILABLE) from None
    return {"status": "ok" if request.node.bus.is_connected else "degraded"}


@get("/server.json", cache_control=CacheControlHeader(no_store=True), opt=COUNTED_APART)
async def server_address() -> dict[str, str]:
    """Tells the page that its server is here, whichever one the site was built for."""
    return {"api": "."}
