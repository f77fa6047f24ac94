"""What releases have stored. Each has a folder, which no later change may touch."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from tests.backend.clients import User
from tests.server import Server

FOLDER = Path(__file__).parent
RELEASES = sorted(file.parent.name for file in FOLDER.glob("*/caro.sql"))


def read(release, name):
    return json.loads((FOLDER / release / f"{name}.json").read_text("utf-8"))


def restored(release, data, **settings):
    """A server, not yet started, whose clock is back at the time of the dump."""
    data.mkdir()
    with closing(sqlite3.connect(data / "caro.sqlite")) as database:
        database.executescript((FOLDER / release / "caro.sql").read_text("utf-8"))
    return at_its_time(release, Server(data, time_travel=True, **settings))


def at_its_time(release, server):
    server.skip(read(release, "answers")["at"] - time.time())
    return server


def person(site, release, role):
    return User(site, read(release, "answers")["people"][role])


def lost(old, new, place=""):
    """The places where `new` lacks or changes what `old` has. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = ((key, value, new.get(key, ...)) for key, value in old.items())
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        return [] if old == new else [f"{place}: {old!r} is now {new!r}"]
    return [found for key, was, now in pairs for found in lost(was, now, f"{place}/{key}")]
