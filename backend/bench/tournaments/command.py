"""The options of `caro bench --tournaments`, and what it prints."""

import argparse
import asyncio
import gc
import os
import sys
from collections import Counter
from statistics import median

from backend.bench.load.live import percentile
from backend.bench.load.servers import Server, running_site
from backend.bench.tournaments import arena, standings, swiss
from backend.errors import CommandError
from backend.http.listener import allow_many_sockets
from backend.wire.tournaments import ARENA_PLAYERS_MAX, SWISS_PLAYERS_MAX

_PLAYERS_MIN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("tournaments; --nodes, --pause and --plies apply too")
    group.add_argument(
        "--tournaments",
        nargs="*",
        choices=_MEASURES,
        metavar="MEASURE",
        help=f"measure tournaments instead: any of {', '.join(_MEASURES)}; by default all",
    )
    for name, default, meaning in (
        ("--players", ARENA_PLAYERS_MAX, f"players, of whom a Swiss takes {SWISS_PLAYERS_MAX}"),
        ("--seconds", 90, "arena: how long it is played"),
    ):
        meaning += "; default: %(default)s"
        group.add_argument(name, type=int, default=default, metavar="N", help=meaning)


def run(args: argparse.Namespace) -> int:
    """The status is 1 if a client met an error."""
    if sys.platform != "linux":
        raise CommandError("--tournaments needs Linux, to read what a process uses")
    if not _PLAYERS_MIN <= args.players <= ARENA_PLAYERS_MAX:
        raise CommandError(f"--players must be from {_PLAYERS_MIN} to {ARENA_PLAYERS_MAX}")
    allow_many_sockets()
    # A collection here would be timed as the server's delay.
    gc.disable()
    failed = False
    for name in args.tournaments or _MEASURES:
        try:
            errors = asyncio.run(_on_new_site(name, args))
        except OSError as error:
            raise CommandError(f"{name} could not be measured: {error!r}") from None
        listed = ", ".join(f"{count:,} {kind}" for kind, count in errors.items())
        print(f"  errors: {listed or 'none'}; load average {os.getloadavg()[0]:.1f}", flush=True)
        failed |= bool(errors)
        gc.collect()
    return int(failed)


async def _on_new_site(name: str, args: argparse.Namespace) -> Counter[str]:
    async with running_site(args.nodes) as servers:
        return await _MEASURES[name](servers, args)


async def _swiss(servers: list[Server], args: argparse.Namespace) -> Counter[str]:
    players = min(args.players, SWISS_PLAYERS_MAX)
    rounds = await swiss.measure(servers[0], players)
    print(f"swiss: {players} players, {len(rounds)} rounds")
    waits, works = zip(*rounds, strict=True)
    for what, times in (("a round is paired and begun", waits), ("in processor time", works)):
        print(f"  {what}: median {median(times):.2f} s, longest {max(times):.2f} s")
    return Counter()


async def _arena(servers: list[Server], args: argparse.Namespace) -> Counter[str]:
    pause = args.pause / 1000
    flow = await arena.measure(
        servers, args.players, seconds=args.seconds, pause=pause, plies=args.plies or 20
    )
    if not flow.delays:
        raise CommandError("no move was made; give more --seconds")
    print(f"arena: {args.players:,} players for {args.seconds} s, moves {pause:g} s apart")
    print(f"  {len(flow.delays):,} moves, {flow.finished:,} games finished")
    middle, p99, most = (1000 * percentile(sorted(flow.delays), share) for share in (0.5, 0.99, 1))
    print(f"  to the opponent: median {middle:.0f} ms, p99 {p99:.0f} ms, longest {most:.0f} ms")
    print(f"  the server used {flow.busy:.2f} cores")
    return flow.errors


async def _standings(servers: list[Server], args: argparse.Namespace) -> Counter[str]:
    sizes = args.players // 10, args.players
    few, many = await standings.measure(servers[0], sizes)
    print(f"standings: one look with {sizes[0]:,} players, then with {sizes[1]:,}")
    print(f"  sent: {few.bytes:,.0f} bytes, then {many.bytes:,.0f}")
    print(
        f"  processor time: {1000 * few.busy_seconds:.2f} ms, then {1000 * many.busy_seconds:.2f}"
    )
    return Counter()


_MEASURES = {"swiss": _swiss, "arena": _arena, "standings": _standings}
