"""Conditional moves, vacations, notices and push."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0003"

_SCHEMA = """
ALTER TABLE room ADD COLUMN to_move TEXT;

ALTER TABLE visit ADD COLUMN looking BOOLEAN NOT NULL DEFAULT TRUE;
CREATE INDEX visit_person ON visit (person, room);

CREATE TABLE plan (
    room TEXT PRIMARY KEY REFERENCES room (id),
    person TEXT NOT NULL REFERENCES person (id),
    body TEXT NOT NULL
);
CREATE INDEX plan_person ON plan (person);

CREATE TABLE vacation (
    person TEXT NOT NULL REFERENCES person (id),
    since DOUBLE PRECISION NOT NULL,
    until DOUBLE PRECISION NOT NULL
);
CREATE INDEX vacation_person ON vacation (person, since);

CREATE TABLE notice (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    room TEXT REFERENCES room (id),
    kind TEXT NOT NULL,
    other TEXT REFERENCES person (id),
    at DOUBLE PRECISION NOT NULL,
    read BOOLEAN NOT NULL,
    UNIQUE (person, room)
);
CREATE INDEX notice_at ON notice (at);

CREATE TABLE preference (
    person TEXT PRIMARY KEY REFERENCES person (id),
    body TEXT NOT NULL
);

CREATE TABLE vapid (
    id INTEGER PRIMARY KEY,
    private_pem TEXT NOT NULL,
    public_pem TEXT NOT NULL,
    server_key TEXT NOT NULL
);

CREATE TABLE subscription (
    id TEXT PRIMARY KEY,
    sign_in TEXT NOT NULL REFERENCES sign_in (token_hash) ON DELETE CASCADE,
    person TEXT NOT NULL REFERENCES person (id),
    endpoint TEXT NOT NULL UNIQUE,
    service TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT,
    at DOUBLE PRECISION NOT NULL
);
CREATE INDEX subscription_sign_in ON subscription (sign_in);
CREATE INDEX subscription_person ON subscription (person, at);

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
CREATE INDEX push_due ON push (due_at)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
