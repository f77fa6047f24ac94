"""Community puzzles, the puzzle rating, and the daily puzzle's notice."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0005"

_SCHEMA = """
CREATE TABLE puzzle (
    id TEXT PRIMARY KEY,
    author TEXT NOT NULL REFERENCES person (id),
    title TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    rating INTEGER NOT NULL,
    themes TEXT NOT NULL,
    score INTEGER NOT NULL,
    solves INTEGER NOT NULL
);
CREATE INDEX puzzle_author ON puzzle (author);
CREATE INDEX puzzle_at ON puzzle (at);
CREATE INDEX puzzle_score ON puzzle (score, solves, at);
CREATE INDEX puzzle_rating ON puzzle (rating, at);

CREATE TABLE response (
    puzzle TEXT NOT NULL REFERENCES puzzle (id) ON DELETE CASCADE,
    person TEXT NOT NULL REFERENCES person (id),
    vote INTEGER NOT NULL,
    solved BOOLEAN NOT NULL,
    PRIMARY KEY (puzzle, person)
);
CREATE INDEX response_person ON response (person);

CREATE TABLE attempt (
    person TEXT NOT NULL REFERENCES person (id),
    number INTEGER NOT NULL,
    puzzle TEXT NOT NULL,
    solved BOOLEAN NOT NULL,
    rating INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (person, number),
    UNIQUE (person, puzzle)
);

CREATE TABLE alarm (
    person TEXT PRIMARY KEY REFERENCES person (id),
    zone TEXT,
    due_at DOUBLE PRECISION,
    last_day INTEGER NOT NULL
);
CREATE INDEX alarm_due ON alarm (due_at);

ALTER TABLE report ADD COLUMN puzzle TEXT;
ALTER TABLE report ADD COLUMN title TEXT
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
