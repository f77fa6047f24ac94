"""The schema that the migrations have made, as each database describes it."""

from piccolo.table import TABLE_REGISTRY

import backend.app
import backend.database.opening  # noqa: F401
from backend.database.rows import CompositeKeyRow, Row

TABLES = [
    table
    for table in TABLE_REGISTRY
    if issubclass(table, Row) and table not in (Row, CompositeKeyRow)
]

_SQLITE_TABLES = "FROM sqlite_master own, {}(own.name) info WHERE own.type = 'table'"
_POSTGRES_KEYS = (
    "SELECT conrelid::regclass::text, attname, confrelid::regclass::text FROM pg_constraint,"
    " unnest(conkey) WITH ORDINALITY AS part (number, place), pg_attribute"
    " WHERE attrelid = conrelid AND attnum = number AND contype = ?"
    " AND connamespace = 'public'::regnamespace ORDER BY place"
)


def columns(site):
    """For each table, its columns in order, each with its type and whether it may be null."""
    rows = site.sql(
        "SELECT table_name, column_name, upper(data_type), is_nullable = 'YES'"
        " FROM information_schema.columns WHERE table_schema = 'public' ORDER BY ordinal_position"
        if site.server.database_url
        else 'SELECT own.name, info.name, info.type, NOT ("notnull" OR pk)'
        f" {_SQLITE_TABLES.format('pragma_table_info')} ORDER BY cid"
    )
    return {
        table: [(name, kind, bool(null)) for owner, name, kind, null in rows if owner == table]
        for table, *_ in rows
    }


def primary_key(site, table):
    rows = (
        site.sql(_POSTGRES_KEYS, "p")
        if site.server.database_url
        else site.sql(
            f"SELECT own.name, info.name, NULL {_SQLITE_TABLES.format('pragma_table_info')}"
            " AND pk ORDER BY pk"
        )
    )
    return tuple(column for owner, column, _ in rows if owner == table)


def foreign_keys(site):
    """Each is a table, its column, and the table that this points to."""
    if site.server.database_url:
        return set(site.sql(_POSTGRES_KEYS, "f"))
    listing = _SQLITE_TABLES.format("pragma_foreign_key_list")
    return set(site.sql(f'SELECT own.name, "from", "table" {listing}'))
