"""How each finished game began."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0013"

_SCHEMA = """
ALTER TABLE game ADD COLUMN opening TEXT NOT NULL DEFAULT 'free';
ALTER TABLE game ADD COLUMN opening_stones INTEGER NOT NULL DEFAULT 0
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
