"""The `caro` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from backend.errors import CommandError
from backend.settings import SetupError

# Each is a module of `backend.commands`, imported only when it is the one asked for.
COMMANDS = {
    "analyse": "read a game file, and give its result or the best move",
    "backup": "copy a SQLite site, which may be running",
    "bench": "measure the engine and the page, or the server under load",
    "maintenance": "announce maintenance to players, or take the banner down",
    "match": "play two Gomocup engines against each other",
    "moderator": "appoint, dismiss or list the moderators",
    "puzzles": "export the shipped puzzles",
    "serve": "serve the game to browsers",
    "transfer": "move a site from SQLite to PostgreSQL",
}


def main(argv: Sequence[str] | None = None) -> int:
    args = _parse(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name may have letters that the terminal lacks.
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (CommandError, SetupError) as error:
        print(f"caro {args.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="caro", description="Gomoku under the Vietnamese rule.")
    parser.add_argument("--version", action="version", version=f"caro {version('caro')}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    chosen = next((word for word in argv if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"backend.commands.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser.parse_args(argv)
