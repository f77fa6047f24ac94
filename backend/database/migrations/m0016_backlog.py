"""Work on a person's data that waits for later writes."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0016"

_SCHEMA = """
CREATE TABLE backlog (
    person TEXT NOT NULL,
    position INTEGER NOT NULL,
    chore TEXT NOT NULL,
    items TEXT NOT NULL,
    node TEXT NOT NULL,
    PRIMARY KEY (person, position)
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
