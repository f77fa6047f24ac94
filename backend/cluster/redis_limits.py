"""Rate limits that all nodes count together."""

from contextlib import suppress

from limits.aio.storage import RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter

from backend.cluster.bus import Bus
from backend.cluster.rate_limits import Limit, RateLimits, spend
from backend.cluster.redis_bus import ANSWER_WITHIN, FAILURES
from backend.settings import ServerSettings


class SharedLimits(RateLimits):
    """While Redis is away, each node counts for itself."""

    def __init__(self, settings: ServerSettings, bus: Bus) -> None:
        super().__init__(enabled=settings.rate_limits)
        self._bus = bus
        storage = RedisStorage(
            f"async+{settings.redis_url}".replace("async+unix", "async+redis+unix"),
            implementation="redispy",
            key_prefix="caro",
            socket_timeout=ANSWER_WITHIN,
            socket_connect_timeout=ANSWER_WITHIN,
        )
        self._shared = FixedWindowRateLimiter(storage)

    async def spend(self, limit: Limit, *who: str) -> None:
        if self._enabled and self._bus.is_connected:
            with suppress(*FAILURES):
                return await spend(self._shared, limit, *who)
        return await super().spend(limit, *who)

    async def forgive(self, limit: Limit, *who: str) -> None:
        await super().forgive(limit, *who)
        if self._enabled and self._bus.is_connected:
            with suppress(*FAILURES):
                await self._shared.clear(limit.rate, limit.name, *who)
