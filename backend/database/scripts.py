"""Migrations in plain SQL, since Piccolo's own cannot give SQLite keys of two columns."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.current import DB


def migration(number: str, script: str) -> MigrationManager:
    async def run() -> None:
        for statement in script.split(";"):
            await DB.run_ddl(statement)

    manager = MigrationManager(migration_id=number, app_name="caro")
    manager.add_raw(run)
    return manager
