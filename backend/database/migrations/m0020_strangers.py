"""Those who take no chat or voice from strangers, and reports of bad translations."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0020"

_SCHEMA = """
CREATE TABLE no_strangers (
    person TEXT PRIMARY KEY REFERENCES person (id)
);

CREATE TABLE translation_report (
    id TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL,
    language TEXT NOT NULL,
    screen TEXT NOT NULL,
    words TEXT NOT NULL,
    suggestion TEXT NOT NULL
);
CREATE INDEX translation_report_at ON translation_report (at)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
