"""Several notices for a room, with their details, and the push endpoints that have gone."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0008"

# SQLite cannot change a table's keys, and the pushes would go with the notices that they are of.
_SCHEMA = """
CREATE TABLE old_notice AS SELECT * FROM notice;
CREATE TABLE old_push AS SELECT * FROM push;
DROP TABLE push;
DROP TABLE notice;

CREATE TABLE notice (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    room TEXT REFERENCES room (id),
    kind TEXT NOT NULL,
    other TEXT REFERENCES person (id),
    at DOUBLE PRECISION NOT NULL,
    read BOOLEAN NOT NULL,
    subject TEXT NOT NULL DEFAULT 'game',
    offer TEXT,
    result TEXT,
    reason TEXT,
    point TEXT,
    UNIQUE (person, room, subject)
);
CREATE INDEX notice_at ON notice (at);
CREATE INDEX notice_room ON notice (room);
CREATE INDEX notice_other ON notice (other);
INSERT INTO notice (id, person, room, kind, other, at, read) SELECT * FROM old_notice;

CREATE TABLE push (
    id TEXT PRIMARY KEY,
    notice TEXT NOT NULL REFERENCES notice (id) ON DELETE CASCADE,
    subscription TEXT NOT NULL REFERENCES subscription (id) ON DELETE CASCADE,
    due_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    attempts INTEGER NOT NULL
);
CREATE INDEX push_notice ON push (notice);
CREATE INDEX push_subscription ON push (subscription);
CREATE INDEX push_due ON push (due_at);
INSERT INTO push SELECT * FROM old_push;

DROP TABLE old_notice;
DROP TABLE old_push;

CREATE TABLE gone_endpoint (
    digest TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);
CREATE INDEX gone_endpoint_at ON gone_endpoint (at)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
