"""Several nodes, and clean-up."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0004"

_SCHEMA = """
CREATE TABLE node (
    id TEXT PRIMARY KEY,
    since DOUBLE PRECISION NOT NULL
);
ALTER TABLE visit ADD COLUMN node TEXT NOT NULL DEFAULT '';
ALTER TABLE seek ADD COLUMN node TEXT NOT NULL DEFAULT '';

ALTER TABLE person ADD COLUMN seen_at DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE person SET seen_at = joined_at;
CREATE INDEX person_guest_seen ON person (seen_at)
    WHERE password_hash IS NULL AND name IS NOT NULL;

CREATE INDEX notice_room ON notice (room);
CREATE INDEX notice_other ON notice (other);
CREATE INDEX report_reporter ON report (reporter);
CREATE INDEX report_accused ON report (accused)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
