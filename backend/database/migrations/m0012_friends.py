"""Avatars."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0012"

_SCHEMA = """
ALTER TABLE person ADD COLUMN avatar TEXT
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
