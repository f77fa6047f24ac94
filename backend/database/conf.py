"""The module that Piccolo reads its engine from."""

import os

from backend.database.engine import Database


def _engine() -> Database:
    """Piccolo's tables keep the first engine that they see, so a process has only one."""
    if os.environ.get("CARO_DATABASE_URL"):
        from backend.database.postgres import PooledPostgres

        return PooledPostgres()
    from backend.database.sqlite import KeptSQLite

    return KeptSQLite()


DB = _engine()
