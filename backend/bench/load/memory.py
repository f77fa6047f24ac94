"""What a socket costs while nothing happens on it."""

from collections import Counter
from contextlib import closing

from backend.bench.load.games import Crowd
from backend.bench.load.servers import Server

# These come first, to pay for what is loaded only once.
_EARLY_GAMES = 10


async def measure(servers: list[Server], *, games: int) -> tuple[float, float, Counter[str]]:
    """The bytes for a player's socket on a room, those for one on `/ws/me`, and the errors."""

    def resident() -> int:
        return sum(server.resident_bytes for server in servers)

    with closing(Crowd(servers)) as crowd:
        begun = await crowd.begin_games(_EARLY_GAMES + games)
        early, counted = begun[:_EARLY_GAMES], begun[_EARLY_GAMES:]
        costs = []
        for connect in (crowd.seat, crowd.open_homes):
            await connect(early)
            before = resident()
            await connect(counted)
            costs.append((resident() - before) / (2 * games))
        return costs[0], costs[1], crowd.errors
