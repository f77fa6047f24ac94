"""A copy of a SQLite site, as it was at one moment."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def back_up(database: Path, copy: Path) -> None:
    """It holds up no writer, and `copy` appears only once it is whole and on disk."""
    with TemporaryDirectory(prefix=".caro-backup-", dir=copy.parent) as folder:
        draft = Path(folder, copy.name)
        # It has the password hashes and the push keys.
        draft.touch(0o600)
        with closing(sqlite3.connect(database, timeout=30)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        with closing(sqlite3.connect(draft)) as made:
            if made.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("the copy is damaged")
        with draft.open("rb+") as file:
            os.fsync(file)
        draft.replace(copy)
