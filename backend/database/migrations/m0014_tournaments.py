"""Tournaments, their players and their games."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0014"

_SCHEMA = """
CREATE TABLE tournament (
    id TEXT NOT NULL PRIMARY KEY,
    organiser TEXT REFERENCES person (id),
    status TEXT NOT NULL,
    listed BOOLEAN NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION,
    record TEXT NOT NULL
);
CREATE INDEX tournament_listed ON tournament (listed, status, at);
CREATE INDEX tournament_organiser ON tournament (organiser, at);
CREATE INDEX tournament_due ON tournament (due_at);

CREATE TABLE entry (
    tournament TEXT NOT NULL REFERENCES tournament (id),
    person TEXT NOT NULL REFERENCES person (id),
    seq INTEGER NOT NULL,
    place INTEGER,
    record TEXT NOT NULL,
    PRIMARY KEY (tournament, person)
);
CREATE INDEX entry_changed ON entry (tournament, seq);
CREATE INDEX entry_person ON entry (person);

CREATE TABLE pairing (
    room TEXT NOT NULL PRIMARY KEY,
    tournament TEXT NOT NULL REFERENCES tournament (id),
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    x TEXT NOT NULL REFERENCES person (id),
    o TEXT NOT NULL REFERENCES person (id),
    record TEXT NOT NULL
);
CREATE UNIQUE INDEX pairing_order ON pairing (tournament, round DESC, number);
CREATE INDEX pairing_x ON pairing (x, tournament);
CREATE INDEX pairing_o ON pairing (o, tournament)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
