"""Who is online, seeks that outlast their socket, and the lobby's index of rooms."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0011"

_SCHEMA = """
CREATE TABLE presence (
    socket TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    node TEXT NOT NULL
);
CREATE INDEX presence_person ON presence (person);

CREATE TABLE audience (
    node TEXT PRIMARY KEY,
    nameless INTEGER NOT NULL
);

ALTER TABLE seek ADD COLUMN id TEXT NOT NULL DEFAULT '';
ALTER TABLE seek ADD COLUMN provisional BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seek ADD COLUMN lasting BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seek ADD COLUMN away_since DOUBLE PRECISION;
CREATE INDEX seek_id ON seek (id);
CREATE INDEX seek_away ON seek (away_since, since);

CREATE TABLE listing (
    room TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    opponent TEXT,
    since DOUBLE PRECISION NOT NULL,
    live BOOLEAN NOT NULL,
    free BOOLEAN NOT NULL,
    terms TEXT,
    open_until DOUBLE PRECISION,
    played_until DOUBLE PRECISION,
    merit INTEGER
);
CREATE INDEX listing_open ON listing (live, free, open_until);
CREATE INDEX listing_terms ON listing (terms, open_until);
CREATE INDEX listing_played ON listing (played_until);
CREATE INDEX listing_merit ON listing (merit, since);
CREATE INDEX listing_host ON listing (host);
CREATE INDEX listing_opponent ON listing (opponent)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
