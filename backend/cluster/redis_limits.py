"""Rate limits that all nodes count together."""

from contextlib import suppress

from redis.asyncio import BlockingConnectionPool, Redis

from backend.cluster.buckets import SLACK, Rate
from backend.cluster.bus import Bus
from backend.cluster.rate_limits import Limit, RateLimits
from backend.cluster.redis_bus import ANSWER_WITHIN, FAILURES
from backend.settings import ServerSettings

# They guard a node's own processor, and are too frequent to be worth a round trip.
_COUNTED_APART = {Limit.REQUESTS, Limit.MOVES, Limit.SOCKETS, Limit.RETURNS}
_CONNECTIONS = 16
# As `Buckets.take`, by Redis's clock. A key expires when its bucket is full.
_TAKE = f"""
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
local owed = math.max((redis.call('GET', KEYS[1]) or 0) - now, 0) + ARGV[1]
if owed - ARGV[2] > {SLACK} then return tostring(owed - ARGV[2]) end
if owed > 0 then
  redis.call('SET', KEYS[1], string.format('%.6f', now + owed), 'PX', math.ceil(owed * 1000))
else
  redis.call('DEL', KEYS[1])
end
return '0'
"""


class SharedLimits(RateLimits):
    """While Redis is away, each node counts for itself."""

    def __init__(self, settings: ServerSettings, bus: Bus) -> None:
        super().__init__(enabled=settings.rate_limits, tuning=settings.limits)
        self._bus = bus
        pool = BlockingConnectionPool.from_url(
            settings.redis_url,
            max_connections=_CONNECTIONS,
            timeout=ANSWER_WITHIN,
            socket_timeout=ANSWER_WITHIN,
            socket_connect_timeout=ANSWER_WITHIN,
        )
        self._redis = Redis(connection_pool=pool)
        self._script = self._redis.register_script(_TAKE)

    async def recalls(self, key: str) -> bool:
        if self.enabled and self._bus.is_connected:
            with suppress(*FAILURES):
                return bool(await self._redis.exists(_key(None, key)))
        return await super().recalls(key)

    async def _take(self, limit: Limit | None, key: str, rate: Rate, tokens: int = 1) -> float:
        if limit not in _COUNTED_APART and self._bus.is_connected:
            cost = tokens * rate.seconds / rate.amount
            with suppress(*FAILURES):
                return float(await self._script([_key(limit, key)], [cost, rate.seconds]))
        return await super()._take(limit, key, rate, tokens)


def _key(limit: Limit | None, key: str) -> str:
    return f"caro:bucket:{limit.name if limit else ''}:{key}"
