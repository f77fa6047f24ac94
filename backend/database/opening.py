"""Opens the database, and brings it up to date."""

import os
import pkgutil
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from piccolo.columns import Timestamp, Varchar
from piccolo.columns.defaults.timestamp import TimestampNow

from backend.database import current, migrations
from backend.database.current import DB
from backend.database.engine import Database
from backend.database.rows import Row
from backend.settings import ServerSettings, SetupError

# A server that has been told to stop may still be closing the file.
_HANDED_OVER_WITHIN = 3


class MigrationRow(Row, tablename="migration"):
    """A migration that has run. Piccolo adds its `id`."""

    name = Varchar(length=200)
    app_name = Varchar(length=200)
    ran_on = Timestamp(default=TimestampNow())


@asynccontextmanager
async def open_database(settings: ServerSettings, *, serving: bool = False) -> AsyncIterator[None]:
    current.use(engine_for(settings))
    async with AsyncExitStack() as stack:
        async with DB.explained(settings):
            if serving and not DB.shared:
                settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(sole_use(settings.data))
            await stack.enter_async_context(DB.connected(settings))
            await _migrate("CARO_DATABASE_URL" if DB.shared else settings.data)
        yield


def engine_for(settings: ServerSettings) -> Database:
    if settings.database_url:
        from backend.database.postgres import PostgresDatabase

        return PostgresDatabase()
    from backend.database.sqlite import SQLiteDatabase

    return SQLiteDatabase()


def known_migrations() -> set[str]:
    """The schema's version is the set of migrations that have run."""
    return set(_migration_modules())


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keeps servers out of a data folder. Windows cannot lock one."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor, deadline = os.open(folder, os.O_RDONLY), time.monotonic() + _HANDED_OVER_WITHIN
    try:
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise SetupError(f"a server is already running on {folder}") from None
                time.sleep(0.1)
        yield
    finally:
        os.close(descriptor)


def _migration_modules() -> dict[str, ModuleType]:
    found = pkgutil.iter_modules(migrations.__path__, f"{migrations.__name__}.")
    return {module.ID: module for module in (import_module(info.name) for info in found)}


async def _migrate(place: Path | str) -> None:
    """Piccolo's own runner would look for its engine in the environment."""
    modules = _migration_modules()
    # One transaction: simultaneous starts take turns, and a crash leaves nothing half done.
    async with DB.setting_up():
        await MigrationRow.create_table(if_not_exists=True)
        ran = {row["name"] for row in await MigrationRow.select(MigrationRow.name)}
        if ran - modules.keys():
            raise SetupError(f"the data in {place} is from a newer release of Caro")
        for number in sorted(modules.keys() - ran):
            manager = await modules[number].forwards()
            for step in manager.raw:
                await step()
            await MigrationRow.insert(MigrationRow(name=number, app_name=manager.app_name))
