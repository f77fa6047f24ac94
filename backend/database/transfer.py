"""Copying a site from SQLite to PostgreSQL. It takes whatever tables it finds."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from backend.database.current import DB
from backend.database.opening import known_migrations, open_database, sole_use
from backend.settings import ServerSettings, SetupError


async def transfer(file: Path, settings: ServerSettings) -> dict[str, int]:
    """All or nothing. Gives the number of rows in each table."""
    with sole_use(file.parent), closing(sqlite3.connect(file)) as source:
        source.execute("BEGIN")
        _check_release(source, file.parent)
        async with open_database(settings), DB.explained(settings), DB.setting_up() as target:
            tables = await _parents_first(source)
            everything = ", ".join(f'"{table}"' for table in tables)
            await _check_unused(target)
            await target.execute(f"TRUNCATE {everything}")
            return {table: await _copy(source, target, table) for table in tables}


def _check_release(source: sqlite3.Connection, folder: Path) -> None:
    ran = {name for (name,) in source.execute("SELECT name FROM migration")}
    if ran - known_migrations():
        raise SetupError(f"the data in {folder} is from a newer release of Caro")
    if ran != known_migrations():
        raise SetupError(f"the data in {folder} is from an older release; serve it once first")


async def _check_unused(target: Any) -> None:
    """A server may have been tried on it, so long as it has stopped and no one came."""
    await target.execute("LOCK TABLE migration IN EXCLUSIVE MODE")
    if await target.fetch("SELECT 1 FROM person LIMIT 1"):
        raise SetupError("the database at CARO_DATABASE_URL already has a site")
    nodes = {row["id"] for row in await target.fetch("SELECT id FROM node")}
    if nodes - await DB.without_lease(nodes):
        raise SetupError("a server is running on CARO_DATABASE_URL; stop it first")


async def _parents_first(source: sqlite3.Connection) -> list[str]:
    names = source.execute(
        "SELECT name FROM sqlite_master"
        " WHERE type = 'table' AND name != 'migration' AND name NOT GLOB 'sqlite_*'"
    )
    parents: dict[str, set[str]] = {name: set() for (name,) in names}
    for table, _, target in await DB.references():
        if table in parents and table != target:
            parents[table].add(target)
    return list(TopologicalSorter(parents).static_order())


async def _copy(source: sqlite3.Connection, target: Any, table: str) -> int:
    columns = source.execute("SELECT name, type FROM pragma_table_info(?)", [table]).fetchall()
    flags = [kind.upper() == "BOOLEAN" for _, kind in columns]

    def rows() -> Iterator[list[object]]:
        for row in source.execute(f'SELECT * FROM "{table}"'):
            yield [
                bool(value) if is_flag and value is not None else value
                for value, is_flag in zip(row, flags, strict=True)
            ]

    names = [name for name, _ in columns]
    status = await target.copy_records_to_table(table, records=rows(), columns=names)
    await target.execute(f'ANALYZE "{table}"')
    return int(status.removeprefix("COPY "))
