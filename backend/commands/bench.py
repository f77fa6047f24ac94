"""`caro bench`: the engine's speed in CPython and in Chromium, and the page's response."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from backend.bench.chromium import find_chromium
from backend.bench.load import command as load
from backend.bench.tournaments import command as tournaments
from backend.errors import CommandError
from backend.http.static import find_site
from engine.bench import Bench, run_bench

_TAPS = 120
_MOVES = 16
_TIMED_LEVELS = (8, 12)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="measure CPython alone")
    parser.add_argument("--site", action="store_true", help="measure start-up, updates and memory")
    parser.add_argument(
        "--wins", action="store_true", help="also count the forced wins that Chromium finds in 3 s"
    )
    load.add_arguments(parser)
    tournaments.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.server is not None:
        return load.run(args)
    if args.tournaments is not None:
        return tournaments.run(args)
    if args.site:
        needs = _site_and_browser()
        from backend.bench.site_report import report

        report(*needs)
        return 0
    here = run_bench()
    print(f"{'':18}{'search nodes/s':>16}{'solver nodes/s':>16}{'nodes':>10}")
    _print_speeds("CPython", here)
    if not args.no_browser:
        _measure_browser(here, wins=args.wins)
    return 0


def _print_speeds(name: str, bench: Bench) -> None:
    speeds = f"{bench.search_nodes_per_second:16,.0f}{bench.solver_nodes_per_second:16,.0f}"
    print(f"{name:18}{speeds}{bench.nodes:10,}", flush=True)


def _site_and_browser() -> tuple[Path, str]:
    site, chromium = find_site(), find_chromium()
    if not site:
        raise CommandError("the site is not built; run `python build.py site` first")
    if not chromium:
        raise CommandError("install Chromium, or set CARO_CHROMIUM, to measure the browser")
    if not find_spec("playwright"):
        raise CommandError(
            "install the package's `bench` extra (Playwright) to measure the browser"
        )
    return site, chromium


def _measure_browser(here: Bench, *, wins: bool) -> None:
    site, chromium = _site_and_browser()
    from backend.bench import page as measure

    with measure.ready_page(site, chromium) as page:
        there = measure.engine_bench(page)
        _print_speeds("Chromium", there)
        search = there.search_nodes_per_second / here.search_nodes_per_second
        solver = there.solver_nodes_per_second / here.solver_nodes_per_second
        print(f"{'Chromium / CPython':18}{search:16.2f}{solver:16.2f}\n", flush=True)
        for level in _TIMED_LEVELS:
            seconds = measure.answer_seconds(page, level, _MOVES)
            _print_times(f"Level {level} answers", [1000 * time for time in seconds])
        if wins:
            for kind, file in (("Forced", measure.FORCED_WINS), ("Quiet", measure.QUIET_WINS)):
                found, count = measure.wins_found(page, file)
                print(f"{kind} wins found in time: {found} of {count}", flush=True)
        _print_times("A tapped stone is drawn", measure.tap_milliseconds(page, _TAPS))


def _print_times(what: str, times: list[float]) -> None:
    spread = f"median {median(times):.0f} ms, longest {max(times):.0f} ms"
    print(f"{what} on 20x20: {spread}", flush=True)
