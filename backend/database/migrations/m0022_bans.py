"""The banned in the order of their names, so that the first few cost no more among many."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0022"

_SCHEMA = """
DROP INDEX person_banned;
CREATE INDEX person_banned ON person (banned, name_key)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
