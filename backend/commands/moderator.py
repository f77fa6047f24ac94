"""`caro moderator`: who may read reports and act on them."""

import argparse
import asyncio

from backend.accounts.tables import PersonRow
from backend.commands.database import command_node
from backend.errors import CommandError, RefusedError
from backend.moderation import moderators, records
from backend.wire.errors import ErrorCode
from backend.wire.moderation import NOTE_MAX


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="name the moderators")
    for action, summary in (("add", "appoint an account"), ("remove", "dismiss a moderator")):
        change = actions.add_parser(action, help=summary)
        change.add_argument("name", metavar="NAME")
        change.add_argument("--note", default="", metavar="TEXT", help="why, for the log")


def run(args: argparse.Namespace) -> int:
    try:
        asyncio.run(_run(args))
    except (RefusedError, UnicodeError) as error:
        if isinstance(error, RefusedError) and error.code is ErrorCode.BAD_TEXT:
            raise CommandError(f"--note takes plain text, up to {NOTE_MAX} characters") from None
        raise CommandError(f"no account is named {args.name!r}") from None
    return 0


async def _run(args: argparse.Namespace) -> None:
    async with command_node() as node:
        if args.action != "list":
            appointed = args.action == "add"
            await node.write(moderators.set_moderator, args.name, args.note, appointed=appointed)
        for person in await records.everyone_who_is(PersonRow.moderator):
            print(person.name)
