"""The database that this process has open. `open_database` chooses it, by the settings."""

from typing import Any, cast

from backend.database.engine import Database


class _Current:
    engine: Database | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if self.engine is None:
            raise RuntimeError("no database is open")
        return getattr(self.engine, name)


_CURRENT = _Current()
DB = cast(Database, _CURRENT)


def use(engine: Database) -> None:
    _CURRENT.engine = engine
    # Every move uses these, and `__getattr__` is slow.
    for name in ("run", "run_each", "change_each", "write", "shared"):
        setattr(_CURRENT, name, getattr(engine, name))


def engine() -> Database:
    """To `use` again, in a process that has two open."""
    assert _CURRENT.engine
    return _CURRENT.engine
