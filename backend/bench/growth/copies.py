"""Multiplies whatever a SQLite site holds, so that a new table grows with no code of its own."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

# An id or a digest. In each copy, its first letters are that copy's own.
_ID = re.compile(r"\b[0-9a-hjkmnp-tv-z]{6}([0-9a-hjkmnp-tv-z]{10,})\b")
_MARK = "<copy>"
# Other text that must be unique.
_KEYS = {
    ("room", "code"),
    ("puzzle", "id"),
    ("puzzle_listing", "puzzle"),
    ("response", "puzzle"),
    ("opening_move", "board"),
}
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"


def multiply(file: Path, copies: int) -> None:
    """A row that names nothing by an id is not copied."""
    with closing(sqlite3.connect(file)) as database:
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -262144"):
            database.execute(f"PRAGMA {pragma}")
        database.execute("CREATE TEMP TABLE copies (mark TEXT)")
        # Scattered, as real ids are.
        marks = [(f"{number * 0x9E3779 % 16**6:06x}",) for number in range(1, copies + 1)]
        database.executemany("INSERT INTO copies VALUES (?)", sorted(marks))
        for (table,) in database.execute(_TABLES).fetchall():
            _copy_rows(database, table)
        database.commit()


def _copy_rows(database: sqlite3.Connection, table: str) -> None:
    cursor = database.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    rows = [
        [_marked(table, column, value) for column, value in zip(columns, row, strict=True)]
        for row in cursor
    ]
    rows = [row for row in rows if any(_MARK in str(value) for value in row)]
    database.execute(f'CREATE TEMP TABLE patterns AS SELECT * FROM "{table}" WHERE FALSE')
    database.executemany(f"INSERT INTO patterns VALUES ({', '.join('?' * len(columns))})", rows)
    values = ", ".join(
        f"""iif(typeof(p."{name}") = 'text', replace(p."{name}", '{_MARK}', mark), p."{name}")"""
        for name in columns
    )
    database.execute(
        f'INSERT OR IGNORE INTO "{table}" SELECT {values} FROM copies CROSS JOIN patterns p'
    )
    database.execute("DROP TABLE patterns")


def _marked(table: str, column: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    return _MARK + value if (table, column) in _KEYS else _ID.sub(rf"{_MARK}\1", value)
