"""Opens the database, and brings it up to date."""

import io
import os
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, redirect_stdout
from pathlib import Path

from piccolo.apps.migrations.commands.forwards import ForwardsMigrationManager
from piccolo.apps.migrations.tables import Migration
from piccolo.conf.apps import AppConfig

from backend.database.conf import DB
from backend.settings import Settings, SetupError

# A server that has been told to stop may still be closing the file.
_HANDED_OVER_WITHIN = 3
_APP = AppConfig("caro", migrations_folder_path=Path(__file__).with_name("migrations"))


@asynccontextmanager
async def open_database(settings: Settings, *, serving: bool = False) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        async with DB.explained(settings):
            if serving and not DB.shared:
                settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(sole_use(settings.data))
            await stack.enter_async_context(DB.connected(settings))
            await _migrate("CARO_DATABASE_URL" if DB.shared else settings.data)
        yield


def known_migrations() -> set[str]:
    """The schema's version is the set of migrations that have run."""
    manager = ForwardsMigrationManager(_APP.app_name)
    return set(manager.get_migration_modules(_APP.resolved_migrations_folder_path))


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


async def _migrate(place: Path | str) -> None:
    manager = ForwardsMigrationManager(_APP.app_name)
    # One transaction: simultaneous starts take turns, and a crash leaves nothing half done.
    async with DB.setting_up():
        await manager.create_migration_table()
        if set(await Migration.get_migrations_which_ran()) - known_migrations():
            raise SetupError(f"the data in {place} is from a newer release of Caro")
        with redirect_stdout(io.StringIO()):
            await manager.run_migrations(_APP)
