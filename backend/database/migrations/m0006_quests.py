"""Progress in quests."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0006"

_SCHEMA = """
CREATE TABLE quest_progress (
    person TEXT PRIMARY KEY REFERENCES person (id),
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
