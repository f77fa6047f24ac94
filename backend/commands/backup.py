"""`caro backup`: a consistent copy of a SQLite site, which may be running."""

import argparse
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from backend.database.backup import back_up
from backend.errors import CommandError
from backend.settings import ServerSettings, reason_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="a new file, or a folder for one named by the time; default: this folder",
    )


def run(args: argparse.Namespace) -> int:
    settings = ServerSettings.from_environment()
    if settings.database_url:
        raise CommandError("this site is in PostgreSQL; copy it with pg_dump")
    database, copy = settings.existing_file(), args.path
    try:
        if copy.is_dir():
            copy /= f"caro-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite"
        if copy.exists():
            raise CommandError(f"{copy} already exists")
        back_up(database, copy)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"cannot copy {database} to {copy}: {reason_for(error)}") from None
    print(copy)
    return 0
