"""The module that Piccolo reads its engine from."""

from backend.database.sqlite import KeptSQLite

DB = KeptSQLite()
