"""Indexes that keep lists as cheap on a large site as on a small one."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.current import DB
from backend.database.scripts import migration

ID = "0021"

_SCHEMA = """
CREATE TABLE puzzle_listing (
    puzzle TEXT NOT NULL REFERENCES puzzle (id) ON DELETE CASCADE,
    theme TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    rating INTEGER NOT NULL,
    score INTEGER NOT NULL,
    solves INTEGER NOT NULL,
    PRIMARY KEY (puzzle, theme)
);
CREATE INDEX puzzle_listing_new ON puzzle_listing (theme, at, puzzle);
CREATE INDEX puzzle_listing_best ON puzzle_listing (theme, score, solves, at, puzzle);
CREATE INDEX puzzle_listing_easiest ON puzzle_listing (theme, rating DESC, at, puzzle);
CREATE INDEX puzzle_listing_hardest ON puzzle_listing (theme, rating, at, puzzle);
DROP INDEX puzzle_at;
DROP INDEX puzzle_score;
DROP INDEX puzzle_rating;

CREATE INDEX tournament_soonest ON tournament (listed, status, (organiser IS NOT NULL), at);
CREATE INDEX notice_person_kind ON notice (person, kind, at);
CREATE INDEX part_rated ON part (person, pace, ended_at) WHERE rating_change IS NOT NULL;
CREATE INDEX report_at ON report (at);
CREATE INDEX report_puzzle ON report (puzzle)
"""
_PUZZLES = (
    "SELECT id, themes, at, rating, score, solves FROM puzzle"
    " WHERE NOT (SELECT banned FROM person WHERE person.id = author)"
)
_ADD = "INSERT INTO puzzle_listing VALUES (?, ?, ?, ?, ?, ?)"


async def list_puzzles() -> None:
    rows = [
        (row["id"], theme, row["at"], row["rating"], row["score"], row["solves"])
        for row in await DB.run(_PUZZLES)
        for theme in {"", *row["themes"].split()}
    ]
    await DB.change_each(_ADD, rows)


async def forwards() -> MigrationManager:
    manager = migration(ID, _SCHEMA)
    manager.add_raw(list_puzzles)
    return manager
