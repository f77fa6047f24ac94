"""`caro maintenance`: the banner that tells players when the site will be down."""

import argparse
import asyncio
from datetime import datetime

from backend.commands.database import command_node
from backend.errors import CommandError, RefusedError
from backend.moderation import maintenance
from backend.rooms.clock import DAY
from backend.wire.errors import ErrorCode
from backend.wire.maintenance import AHEAD_MAX, LENGTH_MAX, TEXT_MAX, Maintenance

_PROBLEMS = {
    ErrorCode.BAD_LENGTH: f"--minutes must be from 1 to {LENGTH_MAX // 60}",
    ErrorCode.BAD_TIME: f"it must end in the future, within {AHEAD_MAX // DAY} days",
    ErrorCode.BAD_TEXT: f"--text takes plain text, up to {TEXT_MAX} characters",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("show", help="say what is announced")
    actions.add_parser("clear", help="take the banner down")
    setting = actions.add_parser("set", help="announce maintenance")
    setting.add_argument(
        "--at",
        type=_timestamp,
        metavar="TIME",
        help="the start, as 2027-03-01T02:00, in this machine's zone or with an offset;"
        " now if left out",
    )
    setting.add_argument("--minutes", type=int, required=True, help="how long it will take")
    setting.add_argument("--text", default="", help="more to say, which is not translated")


def _timestamp(text: str) -> float:
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 2027-03-01T02:00+07:00") from None


def run(args: argparse.Namespace) -> int:
    try:
        planned = asyncio.run(_run(args))
    except RefusedError as refusal:
        raise CommandError(_PROBLEMS[refusal.code]) from None
    except UnicodeError:
        raise CommandError(_PROBLEMS[ErrorCode.BAD_TEXT]) from None
    if planned:
        start = datetime.fromtimestamp(planned.starts_at).astimezone().isoformat(timespec="minutes")
        print(f"Maintenance at {start}, for {planned.seconds // 60} min. {planned.text}".strip())
    else:
        print("No maintenance is announced.")
    return 0


async def _run(args: argparse.Namespace) -> Maintenance | None:
    async with command_node() as node:
        if args.action == "set":
            start = node.now() if args.at is None else args.at
            planned = Maintenance(start, 60 * args.minutes, args.text)
            await node.write(maintenance.announce, None, planned)
        elif args.action == "clear":
            await node.write(maintenance.clear, None, "")
        return await maintenance.stored(node.now())
