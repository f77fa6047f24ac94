"""The same scenes on two sites, in turns, so that a change in the machine's speed falls on both."""

from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from backend.bench.growth import coverage, sites
from backend.errors import CommandError

GAMES_FOR_A_SEED = 250
# Each has a report of a bad translation, of which a site takes only so many.
_SEEDS_MAX = 4000


class Cost(NamedTuple):
    """Medians over the rounds. `ratio` is that of each round's own ratio."""

    small: float
    large: float
    ratio: float


async def measure(sizes: tuple[int, int], rounds: int) -> dict[str, Cost]:
    """In seconds of processor time."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="caro-bench-")))
        now, running = await sites.make_seed(folder / "seed"), []
        each = max(GAMES_FOR_A_SEED, max(sizes) // _SEEDS_MAX)
        for games in sizes:
            data = folder / str(games)
            sites.grow(folder / "seed", data, now, games=games, seeds=games // each)
        for games in sizes:
            settings = sites.settings_for(folder / str(games))
            running.append(await stack.enter_async_context(sites.running(settings, now)))
        # The first round fills the caches, and is not counted.
        for site in running:
            if missing := coverage.left_out(site.app, site.jobs, await site.play()):
                raise CommandError(f"growth leaves out: {'; '.join(missing)}")
        found = [[await site.play() for site in running] for _ in range(rounds)]
    return {
        name: Cost(
            median(small[name] for small, _ in found),
            median(large[name] for _, large in found),
            median(large[name] / small[name] for small, large in found),
        )
        for name in found[0][0]
    }
