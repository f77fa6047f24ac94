"""Avatars, following, and the index of names, which takes in everyone who is there already."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.current import DB
from backend.database.scripts import migration
from backend.database.search_keys import search_keys

ID = "0012"

_SCHEMA = """
ALTER TABLE person ADD COLUMN avatar TEXT;

CREATE TABLE follow (
    person TEXT NOT NULL REFERENCES person (id),
    other TEXT NOT NULL REFERENCES person (id),
    PRIMARY KEY (person, other)
);
CREATE INDEX follow_other ON follow (other);

CREATE TABLE privacy (
    person TEXT PRIMARY KEY REFERENCES person (id),
    hide_presence BOOLEAN NOT NULL,
    limit_challenges BOOLEAN NOT NULL
);

CREATE TABLE seek_alert (
    person TEXT PRIMARY KEY REFERENCES person (id)
);
CREATE INDEX notice_kind ON notice (kind, at);

CREATE TABLE search_key (
    later BOOLEAN NOT NULL,
    words TEXT {by_code_point} NOT NULL,
    person TEXT NOT NULL REFERENCES person (id),
    PRIMARY KEY (later, words, person)
);
CREATE INDEX search_key_person ON search_key (person)
"""
_PEOPLE = "SELECT id, name_key FROM person WHERE id > ? ORDER BY id LIMIT 5000"
_ADD = "INSERT INTO search_key (later, words, person) VALUES (?, ?, ?)"


async def index_names() -> None:
    after = ""
    while people := await DB.run(_PEOPLE, after):
        keys = [(*key, row["id"]) for row in people for key in search_keys(row["name_key"] or "")]
        await DB.change_each(_ADD, keys)
        after = people[-1]["id"]


async def forwards() -> MigrationManager:
    # Keys with one beginning must lie together. SQLite sorts so always, PostgreSQL only if told.
    manager = migration(ID, _SCHEMA.format(by_code_point='COLLATE "C"' if DB.shared else ""))
    manager.add_raw(index_names)
    return manager
