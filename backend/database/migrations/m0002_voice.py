"""Calls, and handing a sign-in over."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0002"

_SCHEMA = """
CREATE TABLE caller (
    room TEXT NOT NULL REFERENCES room (id),
    person TEXT NOT NULL REFERENCES person (id),
    PRIMARY KEY (room, person)
);
CREATE INDEX caller_person ON caller (person);

CREATE TABLE handover (
    code_hash TEXT PRIMARY KEY,
    sign_in TEXT NOT NULL UNIQUE REFERENCES sign_in (token_hash) ON DELETE CASCADE,
    expires_at DOUBLE PRECISION NOT NULL
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
