"""`caro moderator`: who may read reports and ban."""

import argparse
import asyncio
import time

from backend.accounts.tables import PersonRow
from backend.cluster.node import Node
from backend.database.current import DB
from backend.database.opening import open_database
from backend.errors import CommandError, RefusedError
from backend.moderation import bans
from backend.settings import ServerSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="name the moderators")
    for action, summary in (("add", "appoint an account"), ("remove", "dismiss a moderator")):
        actions.add_parser(action, help=summary).add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    try:
        asyncio.run(_run(args))
    except (RefusedError, UnicodeError):
        raise CommandError(f"no account is named {args.name!r}") from None
    return 0


async def _run(args: argparse.Namespace) -> None:
    settings = ServerSettings.from_environment()
    if not settings.database_url:
        settings.existing_file()
    async with open_database(settings), DB.explained(settings):
        if args.action != "list":
            node = Node(settings, time.time)
            await node.write(bans.set_moderator, args.name, appointed=args.action == "add")
        for person in await bans.everyone_who_is(PersonRow.moderator):
            print(person.name)
