"""Accounts, rooms, games and moderation."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0001"

_SCHEMA = """
CREATE TABLE person (
    id TEXT PRIMARY KEY,
    name TEXT,
    name_key TEXT UNIQUE,
    password_hash TEXT,
    recovery_hash TEXT,
    moderator BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL,
    joined_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX person_banned ON person (banned);

CREATE TABLE sign_in (
    token_hash TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    at DOUBLE PRECISION NOT NULL
);
CREATE INDEX sign_in_person ON sign_in (person);

CREATE TABLE room (
    id TEXT PRIMARY KEY,
    seq INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    host TEXT NOT NULL REFERENCES person (id),
    opponent TEXT REFERENCES person (id),
    listed BOOLEAN NOT NULL,
    deadline DOUBLE PRECISION,
    changed_at DOUBLE PRECISION NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX room_host ON room (host, status);
CREATE INDEX room_opponent ON room (opponent, status);
CREATE INDEX room_status ON room (status, listed, changed_at);
CREATE INDEX room_deadline ON room (deadline);

CREATE TABLE event (
    room TEXT NOT NULL REFERENCES room (id),
    seq INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (room, seq)
);
CREATE INDEX event_at ON event (at);

CREATE TABLE message (
    room TEXT NOT NULL REFERENCES room (id),
    seq INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    author TEXT NOT NULL REFERENCES person (id),
    id TEXT NOT NULL,
    by_player BOOLEAN NOT NULL,
    readers TEXT NOT NULL,
    text TEXT,
    phrase TEXT,
    PRIMARY KEY (room, seq),
    UNIQUE (author, room, id)
);

CREATE TABLE visit (
    socket TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES room (id),
    person TEXT REFERENCES person (id),
    since DOUBLE PRECISION NOT NULL
);
CREATE INDEX visit_room ON visit (room, since);

CREATE TABLE pulse (
    id INTEGER PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);
INSERT INTO pulse VALUES (1, 0);

CREATE TABLE seek (
    person TEXT PRIMARY KEY REFERENCES person (id),
    socket TEXT NOT NULL,
    terms TEXT NOT NULL,
    rating INTEGER NOT NULL,
    since DOUBLE PRECISION NOT NULL
);

CREATE TABLE game (
    id TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    rated BOOLEAN NOT NULL,
    clock TEXT NOT NULL,
    moves TEXT NOT NULL,
    result TEXT NOT NULL,
    reason TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    fingerprint TEXT
);
CREATE INDEX game_fingerprint ON game (fingerprint);

CREATE TABLE part (
    game TEXT NOT NULL REFERENCES game (id),
    side TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES person (id),
    pace TEXT NOT NULL,
    rating INTEGER,
    rating_change INTEGER,
    ended_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game, side)
);
CREATE INDEX part_person ON part (person, ended_at, game);

CREATE TABLE rating (
    person TEXT NOT NULL REFERENCES person (id),
    pace TEXT NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (person, pace)
);
CREATE INDEX rating_points ON rating (pace, points, games);

CREATE TABLE ignoring (
    person TEXT NOT NULL REFERENCES person (id),
    other TEXT NOT NULL REFERENCES person (id),
    distance TEXT NOT NULL,
    PRIMARY KEY (person, other)
);
CREATE INDEX ignoring_other ON ignoring (other);

CREATE TABLE report (
    id TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL,
    reporter TEXT NOT NULL REFERENCES person (id),
    accused TEXT NOT NULL REFERENCES person (id),
    offence TEXT NOT NULL,
    note TEXT NOT NULL,
    chat TEXT NOT NULL
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
