"""The options of `caro bench --server`, and what it prints."""

import argparse
import gc
import os
import sys
from collections import Counter

from backend.bench.load import live, memory, rate
from backend.bench.load.games import MOVES
from backend.bench.load.servers import running_relay, running_site
from backend.errors import CommandError
from backend.http.listener import allow_many_sockets, run_loop

_STORED_MIN = 10_000
_RELAYED_PLIES = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the server under load")
    group.add_argument(
        "--server",
        nargs="*",
        choices=_MEASURES,
        metavar="MEASURE",
        help=f"measure the server instead: any of {', '.join(_MEASURES)}; by default all",
    )
    for name, kind, meaning in (
        ("--nodes", _count, "use this many nodes, on CARO_DATABASE_URL and CARO_REDIS_URL"),
        (
            "--games",
            _count,
            "games at once; default: 2500 mix, 2000 live, 500 rate, 1000 memory, 100 lobby",
        ),
        ("--plies", _plies, "moves in each game; default: 15 mix, 10 live, 60 rate, 15 lobby"),
        ("--spectators", _count, "default: 200 in the mix, and 1000 of one game for live"),
        ("--visitors", _count, "people who only look at the lobby; default: 2000 mix, 5000 lobby"),
    ):
        group.add_argument(name, type=kind, metavar="N", help=meaning)
    for name, default, meaning in (
        ("--pause", 4000, "mix, live, lobby: milliseconds between a game's moves"),
        ("--seekers", 1000, "matching: seekers who suit no one"),
        ("--stored", 1_000_000, "growth: games in the larger database"),
        ("--rounds", 9, "growth: times that each thing is measured"),
    ):
        meaning += "; default: %(default)s"
        group.add_argument(name, type=_count, default=default, metavar="N", help=meaning)
    group.add_argument(
        "--homes", action="store_true", help="live, lobby: everyone also opens /ws/me"
    )
    group.add_argument(
        "--one-address", action="store_true", help="mix: everyone is behind the same address"
    )
    group.add_argument(
        "--storm",
        choices=("restart", "drop", "none"),
        default="restart",
        help="mix: what makes everyone reconnect at the end; default: %(default)s",
    )


def run(args: argparse.Namespace) -> int:
    """The status is 1 if a client met an error."""
    if sys.platform != "linux":
        raise CommandError("--server needs Linux, to read what a process uses")
    if args.nodes and "growth" in args.server:
        raise CommandError("growth is measured on SQLite, so it takes no --nodes")
    if not args.nodes and "redis" in args.server:
        raise CommandError("redis needs --nodes")
    if args.stored < _STORED_MIN:
        raise CommandError(f"--stored must be at least {_STORED_MIN}")
    chosen = args.server or [
        name for name in _MEASURES if name != ("growth" if args.nodes else "redis")
    ]
    allow_many_sockets()
    # A collection here would be timed as the server's delay.
    gc.disable()
    failed = False
    for name in chosen:
        try:
            errors = run_loop(_MEASURES[name](args))
        except OSError as error:
            raise CommandError(f"{name} could not be measured: {error!r}") from None
        listed = ", ".join(f"{count:,} {kind}" for kind, count in errors.items())
        print(f"  errors: {listed or 'none'}; load average {os.getloadavg()[0]:.1f}", flush=True)
        failed |= bool(errors)
        gc.collect()
    return int(failed)


async def _mix(args: argparse.Namespace) -> Counter[str]:
    from backend.bench.load.mix.run import Plan, measure

    games, plies, pause = args.games or 2500, args.plies or 15, args.pause / 1000
    visitors, spectators = args.visitors or 2000, args.spectators or 200
    found = await measure(
        Plan(games, visitors, spectators, plies, pause, args.nodes, args.one_address, args.storm)
    )
    print(f"mix: {2 * games:,} players, {visitors:,} visitors, {spectators:,} spectators")
    done = ", ".join(f"{count:,} {kind}" for kind, count in found.done.most_common())
    print(f"  in {found.seconds:.0f} s, on {found.sockets:,} sockets: {done}")
    _print_delays("the opponent", found.delays)
    there, here = found.busy / found.seconds, found.client_busy / found.seconds
    print(f"  the server used {there:.2f} cores, and the clients {here:.2f}")
    if args.storm != "none":
        back = f"down for {found.down:.1f} s, everyone back {found.back:.1f} s later"
        lost = found.errors["game ended by time"]
        cost = f"{found.storm_busy:.1f} s of processor time"
        print(f"  all reconnect: {back}, in {cost}; {lost:,} games lost on time", flush=True)
    if moves := found.done["moves"]:
        async with running_relay() as relay:
            bare = await live.relay_cost(
                relay, games=games, plies=min(plies, _RELAYED_PLIES), pause=pause
            )
        _print_costs(found.busy / moves, bare)
    return found.errors


async def _redis(args: argparse.Namespace) -> Counter[str]:
    from backend.bench.load import redis_bytes
    from backend.bench.load.mix.run import Plan

    games, plies, pause = args.games or 250, args.plies or 15, args.pause / 1000
    visitors, spectators = args.visitors or 200, args.spectators or 20
    print(f"redis: {2 * games:,} players, {visitors:,} visitors, {spectators:,} spectators")
    costs, errors = [], Counter[str]()
    for nodes in (args.nodes, 2 * args.nodes):
        plan = Plan(games, visitors, spectators, plies, pause, nodes, storm="none")
        cost, found = await redis_bytes.measure(plan)
        print(f"  with {nodes}: {cost:,.0f} bytes for each of {found.done['moves']:,} moves")
        costs.append(cost)
        errors += found.errors
    print(f"  with twice the nodes: {costs[1] / costs[0]:.2f} times")
    return errors


def _print_delays(whom: str, delays: list[float]) -> None:
    if delays:
        median, p99, most = (1000 * live.percentile(delays, share) for share in (0.5, 0.99, 1))
        print(f"  to {whom}: median {median:.0f} ms, p99 {p99:.0f} ms, longest {most:.0f} ms")


def _print_costs(site: float, relay: float) -> None:
    costs = f"{1e6 * relay:,.0f} µs / {1e6 * site:,.0f} µs = {relay / site:.3f}"
    print(f"  processor time for a move, the relay / Caro: {costs}")


async def _live(args: argparse.Namespace) -> Counter[str]:
    spectators = args.spectators or 1000
    games, plies, pause = args.games or 2000, args.plies or 10, args.pause / 1000
    async with running_site(args.nodes) as servers:
        found = await live.measure(
            servers,
            games=games,
            spectators=spectators,
            plies=plies,
            pause=pause,
            homes=args.homes,
        )
    print(f"live: {games:,} games, {plies} moves {pause:g} s apart, {spectators:,} spectators")
    _print_delays("the opponent", found.to_opponent)
    _print_delays("a spectator", found.to_spectators)
    print(f"  the server used {found.busy:.2f} cores")
    return found.errors


async def _rate(args: argparse.Namespace) -> Counter[str]:
    games, plies = args.games or 500, args.plies or 60
    async with running_site(args.nodes) as servers, running_relay() as relay:
        site, bare, errors = await rate.measure(servers, relay, games=games, plies=plies)
    print(f"rate: {games:,} games of {plies} moves")
    for name, one in (("Caro", site), ("the relay", bare)):
        there, here = (1e6 * busy / one.moves for busy in (one.busy, one.client_busy))
        cost = f"{there:,.0f} µs of processor time, and {here:,.0f} in the clients"
        print(f"  {name}: {one.per_second:,.0f} moves a second, each {cost}")
    print(f"  Caro / the relay: {site.per_second / bare.per_second:.3f}")
    _print_costs(site.busy / site.moves, bare.busy / bare.moves)
    return errors


async def _memory(args: argparse.Namespace) -> Counter[str]:
    games = args.games or 1000
    async with running_site(args.nodes) as servers:
        in_room, at_home, errors = await memory.measure(servers, games=games)
    print(f"memory: {2 * games:,} idle sockets of each kind")
    print(f"  each on a room: {in_room / 1000:.1f} KB; on /ws/me: {at_home / 1000:.1f} KB")
    return errors


async def _growth(args: argparse.Namespace) -> Counter[str]:
    sizes = args.stored // 10, args.stored
    from backend.bench.growth.measure import measure

    costs = await measure(sizes, args.rounds)
    print(f"growth: {sizes[0]:,} stored games, then {sizes[1]:,}; processor time, the worst last")
    for name, (few, many, ratio) in sorted(costs.items(), key=lambda item: item[1].ratio):
        print(f"  {name}: {1000 * few:.2f} ms, then {1000 * many:.2f} ms: {ratio:.2f} times")
    return Counter()


async def _deletion(args: argparse.Namespace) -> Counter[str]:
    from backend.bench.load import deletion

    rooms = args.stored // 100
    cost = await deletion.measure(rooms)
    print(f"deletion: an account with {rooms:,} rooms")
    print(f"  the longest hold on the event loop: {1000 * cost.longest:.0f} ms of processor time")
    print(f"  in all: {cost.total:.2f} s")
    return Counter()


async def _lobby(args: argparse.Namespace) -> Counter[str]:
    games, plies, pause = args.games or 100, args.plies or 15, args.pause / 1000
    visitors = args.visitors or 5000
    if 2 * plies > len(MOVES):
        raise CommandError(f"lobby plays twice, so --plies may be {len(MOVES) // 2} at most")
    from backend.bench.load import lobby

    async with running_site(args.nodes) as servers:
        found = await lobby.measure_visitors(
            servers, visitors=visitors, games=games, plies=plies, pause=pause, homes=args.homes
        )
    print(f"lobby: {visitors:,} idle visitors, beside {games:,} games")
    print(f"  the server used {found.alone:.3f} cores without them, {found.visited:.3f} with them")
    cost = f"{found.visited - found.alone:.3f} cores, and {found.received:,.0f} bytes a second each"
    print(f"  the visitors: {cost}")
    return found.errors


async def _matching(args: argparse.Namespace) -> Counter[str]:
    from backend.bench.load import lobby

    print(f"matching: a pass over {args.seekers:,} seekers who suit no one")
    for name, seconds in (await lobby.measure_matching(args.seekers)).items():
        print(f"  {name}: {1000 * seconds:.1f} ms of processor time")
    return Counter()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _plies(text: str) -> int:
    if _count(text) > len(MOVES):
        raise argparse.ArgumentTypeError(f"the board has room for {len(MOVES)} moves")
    return int(text)


_MEASURES = {
    "mix": _mix,
    "live": _live,
    "rate": _rate,
    "memory": _memory,
    "growth": _growth,
    "deletion": _deletion,
    "lobby": _lobby,
    "matching": _matching,
    "redis": _redis,
}
