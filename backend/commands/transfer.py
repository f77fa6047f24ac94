"""`caro transfer`: from SQLite in `CARO_DATA` to PostgreSQL at `CARO_DATABASE_URL`."""

import argparse
import asyncio
import sqlite3

from backend.database.transfer import transfer
from backend.errors import CommandError
from backend.settings import ServerSettings


def add_arguments(_: argparse.ArgumentParser) -> None:
    pass


def run(_: argparse.Namespace) -> int:
    settings = ServerSettings.from_environment()
    if not settings.database_url:
        raise CommandError("set CARO_DATABASE_URL to the database that is to have the site")
    file = settings.existing_file()
    try:
        rows = asyncio.run(transfer(file, settings))
    except sqlite3.Error as error:
        raise CommandError(f"cannot read {file}: {error}") from None
    print(f"Copied {sum(rows.values()):,} rows in {len(rows)} tables. {file} is unchanged.")
    return 0
