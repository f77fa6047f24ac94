"""`python -m tests.released.make` stores what this release stores, for later ones to open."""

import json
import re
import sqlite3
import sys
from contextlib import closing
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.backend.clients import Site, ok
from tests.backend.notices.push.service import Service
from tests.released.browser import storage_of
from tests.released.past import FOLDER
from tests.released.people import populate
from tests.server import Server

# These depend on the moment, or on who is connected.
PASSING = {"at", "seq", "clocks", "may", "spectators", "watching"}


def answers_of(people, rooms):
    def asked(role, path):
        answer = ok(people[role].request("GET", path))
        if path.removeprefix("/rooms/") in rooms.values():
            answer = {name: value for name, value in answer.items() if name not in PASSING}
            for seat in answer["seats"]:
                del seat["away_since"]
        return {"by": role, "path": path, "answer": answer}

    own = [asked(role, path) for role in people for path in ("/me", "/me/export")]
    paths = ["/leaderboard", "/puzzles", "/reports", "/bans", "/push/key"]
    paths += [f"/rooms/{room}" for room in rooms.values()]
    return own + [asked("account", path) for path in paths]


def dump_of(site):
    empty = [table for table in site.columns() if not site.sql(f'SELECT 1 FROM "{table}"')]
    # A backlog is worked off within moments.
    empty = [table for table in empty if table != "backlog"]
    assert not empty, f"`populate` leaves these tables empty: {empty}"
    with closing(sqlite3.connect(site.server.data / "caro.sqlite")) as database:
        database.execute("BEGIN")
        return "".join(f"{statement}\n" for statement in database.iterdump())


def check_keys(storage):
    files = (FOLDER.parents[1] / "web/py").rglob("*.py")
    # That one only reads the keys of the first release.
    sources = (file.read_text("utf-8") for file in files if file.name != "legacy.py")
    # The exceptions are the names of downloads, and a key that is removed at once.
    used = {
        key for text in sources for key in re.findall(r'"(caro\.(?!png|sgf|probe)[a-z]+)"', text)
    }
    missing = used - {".".join(key.split(".")[:2]) for area in storage.values() for key in area}
    assert not missing, f"`storage_of` leaves these keys out: {missing}"


def make(folder):
    with (
        TemporaryDirectory() as scratch,
        Service() as service,
        Server(Path(scratch, "data"), time_travel=True, CARO_PUSH_HOSTS=service.host) as server,
        Site(server) as site,
    ):
        people, rooms, handover = populate(site, service)
        storage = storage_of(people["account"], rooms, date.today())
        check_keys(storage)
        answers = {
            "at": server.now,
            "people": {role: user.signed_in for role, user in people.items()},
            "rooms": rooms,
            "handover": handover,
            "asked": answers_of(people, rooms),
        }
        dump = dump_of(site)
    folder.mkdir()
    (folder / "caro.sql").write_text(dump, "utf-8")
    for name, value in (("answers", answers), ("storage", storage)):
        text = json.dumps(value, ensure_ascii=False, indent=1)
        (folder / f"{name}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    if (release := FOLDER / version("caro")).exists():
        sys.exit(f"{release} exists. Remove it only if that version has not been released.")
    make(release)
