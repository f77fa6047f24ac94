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
from engine.gomocup.other_rules import NEAREST_RULE
from engine.matches.openings import OpeningsError, read_openings
from engine.matches.referee import Played, pair_counts, play_match, score
from engine.matches.sprt import Hypothesis, Sprt
from engine.rules import SIZES, Game, Side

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
    add(
        "--rule",
        type=_rule,
        default=NEAREST_RULE,
        metavar="N",
        help="sent as INFO rule, or 'none' (default: %(default)s, the nearest to the referee's)",
    )
    add(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("ELO0", "ELO1"),
        help="stop once the score shows which of these the first engine's lead is nearer to",
    )
    add("--alpha", type=float, help="the chance of wrongly accepting ELO1 (default: 0.05)")
    add("--beta", type=float, help="the chance of wrongly accepting ELO0 (default: 0.05)")


def run(args: argparse.Namespace) -> int:
    first, second = (
        Program(_command(line), args.time, args.grace, args.rule)
        for line in (args.first, args.second)
    )
    sprt = _sprt(args)
    openings = _openings(args.openings, args.size, args.games)
    print(f"first:  {args.first}\nsecond: {args.second}", flush=True)
    games: list[Played] = []
    try:
        with closing(play_match(first, second, openings, args.jobs)) as match:
            for played in match:
                games.append(played)
                print(f"{len(games)}/{2 * len(openings)} {_describe(played)}", flush=True)
                if sprt and played.first_side is Side.O:
                    pairs = pair_counts(games)
                    print(_progress(sprt, pairs), flush=True)
                    if sprt.accepted(pairs):
                        break
    except KeyboardInterrupt:
        if games:
            print(f"\nInterrupted. {_summary(games, sprt)}")
        raise
    print(_summary(games, sprt))
    return 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= _LONGEST_SECONDS:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a time from 0 to {_LONGEST_SECONDS} seconds")


def _rule(text: str) -> int | None:
    if text != "none" and not (text.isdecimal() and len(text) < 10):
        raise argparse.ArgumentTypeError(f"{text!r} is neither a rule's number nor 'none'")
    return None if text == "none" else int(text)


def _sprt(args: argparse.Namespace) -> Sprt | None:
    chances = {"alpha": args.alpha, "beta": args.beta}
    given = {name: chance for name, chance in chances.items() if chance is not None}
    if given and not args.sprt:
        raise CommandError("--alpha and --beta need --sprt")
    try:
        return Sprt(*args.sprt, **given) if args.sprt else None
    except ValueError as error:
        raise CommandError(f"--sprt: {error}") from error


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


def _progress(sprt: Sprt, pairs: list[int]) -> str:
    lower, upper = sprt.bounds
    return f"LLR {sprt.llr(pairs):+.2f} ({lower:+.2f}, {upper:+.2f}), pairs {pairs}"


def _verdict(sprt: Sprt, pairs: list[int]) -> str:
    elo0, elo1 = f"{sprt.elo0:+g}", f"{sprt.elo1:+g}"
    return {
        Hypothesis.H0: f"SPRT: H0 accepted, first's lead is nearer {elo0} Elo than {elo1}",
        Hypothesis.H1: f"SPRT: H1 accepted, first's lead is nearer {elo1} Elo than {elo0}",
        None: f"SPRT: undecided between {elo0} and {elo1} Elo, more games are needed",
    }[sprt.accepted(pairs)]


def _summary(games: list[Played], sprt: Sprt | None) -> str:
    lines = [f"Score of first: {score(games)} (95%)"]
    if forfeits := [played for played in games if played.fault]:
        lost = score(forfeits)
        lines.append(f"Forfeited: {lost.losses} by first, {lost.wins} by second")
    if sprt:
        lines.append(_verdict(sprt, pair_counts(games)))
    return "\n".join(lines)
