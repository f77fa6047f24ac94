"""The opening explorer. A job counts the games that are there already, as it does new ones."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0019"

_SCHEMA = """
ALTER TABLE game ADD COLUMN explored BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX game_unexplored ON game (ended_at) WHERE NOT explored;

CREATE TABLE opening_move (
    board TEXT NOT NULL,
    move TEXT NOT NULL,
    x_wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    o_wins INTEGER NOT NULL,
    game_1 TEXT NOT NULL,
    game_2 TEXT,
    game_3 TEXT,
    PRIMARY KEY (board, move)
)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
