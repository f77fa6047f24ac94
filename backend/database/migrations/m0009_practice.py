"""Progress in lessons, in puzzles and against the computer."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0009"

_SCHEMA = """
CREATE TABLE practice (
    person TEXT PRIMARY KEY REFERENCES person (id),
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
