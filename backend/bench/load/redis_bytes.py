"""What Redis sends the nodes for each move of the real mix. Their number should not matter."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis.asyncio import Redis
from redis.exceptions import RedisError

from backend.bench.load.mix import run
from backend.errors import CommandError
from backend.settings import ServerSettings, reason_for


async def measure(plan: run.Plan) -> tuple[float, run.Mix]:
    """Bytes for a move, by Redis's own count: messages, and its answers to every command."""
    sent = []

    @asynccontextmanager
    async def counting() -> AsyncIterator[None]:
        sent.append(await _bytes_sent())
        yield
        sent.append(await _bytes_sent())

    found = await run.measure(plan, counting())
    return (sent[1] - sent[0]) / max(found.done["moves"], 1), found


async def _bytes_sent() -> int:
    try:
        async with Redis.from_url(ServerSettings.from_environment().redis_url) as redis:
            return int((await redis.info("stats"))["total_net_output_bytes"])
    except RedisError as error:
        raise CommandError(f"cannot use CARO_REDIS_URL: {reason_for(error)}") from None
