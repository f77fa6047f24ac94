"""Mutes, timed bans, the moderators' log and the banner. A cheating report gains its game."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0015"

_SCHEMA = """
ALTER TABLE person ADD COLUMN banned_until DOUBLE PRECISION;
ALTER TABLE person ADD COLUMN muted_until DOUBLE PRECISION;
ALTER TABLE person ADD COLUMN unseen_sanction BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE person ADD COLUMN former_name TEXT;
ALTER TABLE person ADD COLUMN former_key TEXT;
ALTER TABLE person ADD COLUMN issued_code_hash TEXT;
ALTER TABLE person ADD COLUMN issued_code_until DOUBLE PRECISION;
CREATE INDEX person_banned_until ON person (banned_until) WHERE banned_until IS NOT NULL;
CREATE INDEX person_former_key ON person (former_key) WHERE former_key IS NOT NULL;

ALTER TABLE report ADD COLUMN game TEXT;
ALTER TABLE report ADD COLUMN room TEXT;
UPDATE report SET game = (
    SELECT own.game FROM part own JOIN part other ON other.game = own.game
    WHERE own.person = report.reporter AND other.person = report.accused
    AND own.ended_at <= report.at ORDER BY own.ended_at DESC LIMIT 1
) WHERE offence = 'cheating';

CREATE TABLE moderation_log (
    id TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL,
    action TEXT NOT NULL,
    moderator TEXT REFERENCES person (id),
    person TEXT REFERENCES person (id),
    offence TEXT,
    note TEXT NOT NULL,
    until DOUBLE PRECISION,
    detail TEXT NOT NULL,
    name TEXT NOT NULL,
    game TEXT,
    unseen BOOLEAN NOT NULL,
    lifted BOOLEAN NOT NULL
);
CREATE INDEX moderation_log_at ON moderation_log (at, id);
CREATE INDEX moderation_log_person ON moderation_log (person, at);
CREATE INDEX moderation_log_moderator ON moderation_log (moderator, at);

CREATE TABLE maintenance (
    id INTEGER PRIMARY KEY,
    starts_at DOUBLE PRECISION NOT NULL,
    seconds INTEGER NOT NULL,
    text TEXT NOT NULL
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
