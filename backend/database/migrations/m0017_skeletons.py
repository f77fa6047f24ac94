"""The index of what names look like. Those that look alike already are all kept."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.current import DB
from backend.database.scripts import migration
from backend.database.skeletons import skeletons

ID = "0017"

_SCHEMA = """
CREATE TABLE name_skeleton (
    skeleton TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES person (id),
    PRIMARY KEY (skeleton, person)
);
CREATE INDEX name_skeleton_person ON name_skeleton (person)
"""
_NAMED = (
    "SELECT id, name, name_key FROM person WHERE id > ? AND name IS NOT NULL ORDER BY id LIMIT 5000"
)


async def index_skeletons() -> None:
    after = ""
    while people := await DB.run(_NAMED, after):
        rows = [
            (key, one["id"]) for one in people for key in skeletons(one["name"], one["name_key"])
        ]
        await DB.change_each("INSERT INTO name_skeleton (skeleton, person) VALUES (?, ?)", rows)
        after = people[-1]["id"]


async def forwards() -> MigrationManager:
    manager = migration(ID, _SCHEMA)
    manager.add_raw(index_skeletons)
    return manager
