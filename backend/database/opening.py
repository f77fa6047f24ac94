"""Opens the data folder, and brings its database up to date."""

import io
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, redirect_stdout
from pathlib import Path

from piccolo.apps.migrations.commands.forwards import ForwardsMigrationManager
from piccolo.apps.migrations.tables import Migration
from piccolo.conf.apps import AppConfig

from backend.database.conf import DB
from backend.settings import SetupError

FILE_NAME = "caro.sqlite"
_APP = AppConfig("caro", migrations_folder_path=Path(__file__).with_name("migrations"))


@asynccontextmanager
async def open_database(folder: Path) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            await stack.enter_async_context(DB.connected(folder / FILE_NAME))
            await _migrate(folder)
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise SetupError(f"cannot keep data in {folder}: {reason}") from None
        yield


async def _migrate(folder: Path) -> None:
    """The schema's version is the set of migrations that have run."""
    manager = ForwardsMigrationManager(_APP.app_name)
    known = manager.get_migration_modules(_APP.resolved_migrations_folder_path)
    # One transaction: simultaneous starts take turns, and a crash leaves nothing half done.
    async with DB.transaction():
        await manager.create_migration_table()
        if set(await Migration.get_migrations_which_ran()) - set(known):
            raise SetupError(f"the data in {folder} is from a newer release of Caro")
        with redirect_stdout(io.StringIO()):
            await manager.run_migrations(_APP)
