"""The mix from start to end: the crowd arrives, is timed, and then all reconnects at once."""

import asyncio
import time
from collections import Counter
from contextlib import AbstractAsyncContextManager, AsyncExitStack, closing, nullcontext
from dataclasses import dataclass, field
from typing import Literal

from backend.bench.load.clients import AT_ONCE, PATIENCE, call, for_each
from backend.bench.load.mix.onlookers import Spectator, visit
from backend.bench.load.mix.player import Player
from backend.bench.load.mix.population import Table, populate
from backend.bench.load.mix.scene import Scene
from backend.bench.load.mix.scripts import script_of
from backend.bench.load.servers import new_site, running_nodes, settings_from
from backend.errors import CommandError

Storm = Literal["restart", "drop", "none"]
# In pauses. A game that the storm has cost too much is lost within these.
_PLAYS_ON_FOR = 4
# Each opens four sockets.
_TABLES_AT_ONCE = AT_ONCE // 4


@dataclass(frozen=True)
class Plan:
    games: int
    visitors: int
    spectators: int
    plies: int
    pause: float
    nodes: int | None = None
    one_address: bool = False
    storm: Storm = "restart"


@dataclass
class Mix:
    """Times are in seconds. `busy` is the servers' processor time while the crowd was timed.

    After the storm the site was `down`, and it then took until `back` to answer every socket.
    """

    seconds: float = 0
    busy: float = 0
    client_busy: float = 0
    sockets: int = 0
    done: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    down: float = 0
    back: float = 0
    storm_busy: float = 0
    errors: Counter[str] = field(default_factory=Counter)


async def measure(plan: Plan, while_timed: AbstractAsyncContextManager[None] | None = None) -> Mix:
    scene = Scene(plan.pause, plan.one_address)
    found = Mix(errors=scene.errors)
    async with new_site(plan.nodes, limits=True) as site, AsyncExitStack() as nodes:
        tables, named = await populate(
            settings_from(site), games=plan.games, others=plan.visitors // 2, pause=plan.pause
        )

        async def start() -> None:
            scene.servers = await nodes.enter_async_context(running_nodes(site, plan.nodes))

        await start()
        with closing(scene):
            tokens = [one.token for one in named] + [None] * (plan.visitors - len(named))
            await _arrive(scene, tables, tokens, plan.spectators)
            async with while_timed or nullcontext():
                await _time(scene, plan.plies * plan.pause, found)
            if plan.storm != "none":
                scene.count_stalled()
                scene.is_stormy, began = True, time.monotonic()
                if plan.storm == "restart":
                    scene.servers = []
                    await nodes.aclose()
                    await start()
                found.down = time.monotonic() - began
                await _come_back(scene, found, drop=plan.storm == "drop")
                await asyncio.sleep(_PLAYS_ON_FOR * plan.pause)
            scene.is_over = True
            scene.count_stalled()
            await asyncio.gather(*scene.requests)
            await _check_stored(scene)
    return found


async def _arrive(
    scene: Scene, tables: list[Table], visitors: list[str | None], spectators: int
) -> None:
    async def sit(table: Table) -> None:
        for player in [Player(scene, one, table.terms, table.room) for one in table.players]:
            await player.home.answered.wait()
            await player.screen.answered.wait()

    async def watch(number: int) -> None:
        await Spectator(scene, follow_crowd=number % 2 == 0).socket.answered.wait()

    try:
        await for_each(tables, sit, _TABLES_AT_ONCE)
        await for_each(visitors, lambda token: visit(scene, token))
        await for_each(range(spectators), watch)
    except TimeoutError:
        raise CommandError("the server is too busy to let the mix in; try fewer --games") from None
    await asyncio.sleep(scene.pause)


async def _time(scene: Scene, seconds: float, found: Mix) -> None:
    scene.done.clear()
    scene.delays.clear()
    began, busy, own = time.monotonic(), scene.busy_seconds, time.process_time()
    await asyncio.sleep(seconds)
    found.seconds, found.busy = time.monotonic() - began, scene.busy_seconds - busy
    found.client_busy, found.sockets = time.process_time() - own, len(scene.sockets)
    found.done, found.delays = scene.done.copy(), sorted(scene.delays)


async def _come_back(scene: Scene, found: Mix, *, drop: bool) -> None:
    """A socket that is given up meanwhile counts as not back, whatever it had before."""
    began, busy, everyone = time.monotonic(), scene.busy_seconds, set(scene.sockets)
    if drop:
        for socket in everyone:
            socket.drop()
    while (missing := scene.waiting & everyone) and time.monotonic() - began < PATIENCE:
        await asyncio.sleep(0.1)
    found.back, found.storm_busy = time.monotonic() - began, scene.busy_seconds - busy
    scene.errors.update(["socket not back"] * len(missing))
    scene.is_stormy = bool(missing)
    scene.playing = dict.fromkeys(scene.playing, time.monotonic())


async def _check_stored(scene: Scene) -> None:
    """Every move that a player has heard of, in each room's latest game."""

    async def compare(room: str) -> None:
        game, plies = scene.heard[room]
        stored = await call(scene.servers[0].port, f"GET /api/rooms/{room}")
        if stored["game"] == game and stored["moves"][:plies] != script_of(game).moves[:plies]:
            scene.errors["game not stored"] += 1

    await for_each(list(scene.heard), compare)
