"""Who is online."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0011"

_SCHEMA = """
CREATE TABLE presence (
    socket TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    node TEXT NOT NULL
);
CREATE INDEX presence_person ON presence (person)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
