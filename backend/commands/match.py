"""`caro match`: two Gomocup engines play a file of openings under our referee."""

import argparse
import os
import shlex
import shutil
import sysconfig
from contextlib import closing, suppress

from backend.commands.inputs import counting_number, read_file
from backend.errors import CommandError
from engine.gomocup.client import Program
from engine.matches.openings import OpeningsError, read_openings
from engine.matches.referee import Played, play_match, score
from engine.rules import SIZES, Game

_LONGEST_SECONDS = 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", help="an engine's command line, such as 'pbrain-caro --level 9'")
    add("second", help="its opponent's command line")
    add("--openings", required=True, metavar="FILE", help="lines such as '15 h8 i9'")
    add("--time", type=_seconds, default=1.0, metavar="SECONDS", help="for a move (default: 1)")
    add(
        "--grace",
        type=_seconds,
        default=1.0,
        metavar="SECONDS",
        help="how late a move may be before it loses the game (default: 1)",
    )
    add("--size", type=int, choices=SIZES, help="play only the openings of this size")
    add("--games", type=counting_number, metavar="N", help="stop after N games, an even number")
    add("--jobs", type=counting_number, default=1, metavar="N", help="games at once (default: 1)")


def run(args: argparse.Namespace) -> int:
    first, second = (
        Program(_command(line), args.time, args.grace) for line in (args.first, args.second)
    )
    openings = _openings(args.openings, args.size, args.games)
    print(f"first:  {args.first}\nsecond: {args.second}", flush=True)
    games: list[Played] = []
    try:
        with closing(play_match(first, second, openings, args.jobs)) as match:
            for played in match:
                games.append(played)
                print(f"{len(games)}/{2 * len(openings)} {_describe(played)}", flush=True)
    except KeyboardInterrupt:
        if games:
            print(f"\nInterrupted. {_summary(games)}")
        raise
    print(_summary(games))
    return 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= _LONGEST_SECONDS:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a time from 0 to {_LONGEST_SECONDS} seconds")


def _command(line: str) -> tuple[str, ...]:
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise CommandError(f"cannot read the command line {line!r}: {error}") from error
    if not words:
        raise CommandError("an engine's command line is empty")
    # `pbrain-caro` lies beside `caro`, which need not be on the PATH.
    program = shutil.which(words[0]) or shutil.which(words[0], path=sysconfig.get_path("scripts"))
    if not program:
        raise CommandError(f"{words[0]} is not a program that can be run")
    return (program, *words[1:])


def _openings(name: str, size: int | None, games: int | None) -> list[Game]:
    try:
        openings = read_openings(read_file(name))
    except OpeningsError as error:
        raise CommandError(f"{name}: {error}") from error
    openings = [opening for opening in openings if size in (None, opening.size)]
    if not openings:
        raise CommandError(f"{name} has no opening for {size}x{size}")
    if games is None:
        return openings
    if games % 2:
        raise CommandError("--games must be even, since each opening is played with both colours")
    if games > 2 * len(openings):
        raise CommandError(f"{name} has openings for {2 * len(openings)} games, not {games}")
    return openings[: games // 2]


def _describe(played: Played) -> str:
    game, winner = played.game, played.outcome.winner
    start = f"{game.size}x{game.size}, first is {played.first_side.name}"
    move = len(game.moves) + 1 if played.fault else len(game.moves)
    ending = f"{played.ending.value} at move {move}"
    if winner is None:
        return f"{start}: drawn, with {ending}"
    won, lost = ("first", "second") if winner is played.first_side else ("second", "first")
    if played.fault:
        return f"{start}: {won} wins, {lost} forfeits by {ending} ({played.fault})"
    return f"{start}: {won} wins, with {ending}"


def _summary(games: list[Played]) -> str:
    summary = f"Score of first: {score(games)} (95%)"
    forfeits = [played for played in games if played.fault]
    if not forfeits:
        return summary
    lost = score(forfeits)
    return f"{summary}\nForfeited: {lost.losses} by first, {lost.wins} by second"
