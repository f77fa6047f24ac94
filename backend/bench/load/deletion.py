"""How long deleting a very large account holds the event loop, on SQLite."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from backend.app import FEATURES
from backend.bench.growth.past import REGULAR, add_regular, fill
from backend.bench.growth.sites import settings_for
from backend.cluster import backlog
from backend.cluster.node import Node
from backend.database.opening import open_database
from backend.privacy import personal_data

# Every room becomes the regular's, with five of their messages, and everyone follows them.
_FILL = f"""
UPDATE room SET record = replace(record, host, '{REGULAR}'), host = '{REGULAR}'
    WHERE opponent IS NOT '{REGULAR}';
UPDATE listing SET host = (SELECT host FROM room WHERE id = listing.room);
INSERT INTO message (room, seq, at, author, id, by_player, readers, text)
    SELECT room.id, -value, 0, '{REGULAR}', value, TRUE, 'players', 'Good game'
    FROM room, json_each('[1, 2, 3, 4, 5]');
INSERT INTO history (person, seq, game, body)
    SELECT '{REGULAR}', rowid, rowid, hex(randomblob(150)) FROM message;
INSERT INTO follow (person, other) SELECT id, '{REGULAR}' FROM person WHERE id != '{REGULAR}';
"""


class Cost(NamedTuple):
    """In seconds of the event loop's CPU time."""

    longest: float
    total: float


async def measure(rooms: int) -> Cost:
    with TemporaryDirectory(prefix="caro-bench-") as folder:
        now = time.time()
        node = Node(settings_for(Path(folder)), lambda: now, FEATURES)
        async with open_database(node.settings, serving=True):
            await node.write(add_regular)
        fill(node.settings.file, rooms, now)
        with closing(sqlite3.connect(node.settings.file)) as database:
            database.executescript(_FILL)
        async with open_database(node.settings):
            deleting = asyncio.create_task(_delete(node))
            stretches = []
            while not deleting.done():
                began = time.thread_time()
                await asyncio.sleep(0.001)
                stretches.append(time.thread_time() - began)
            await deleting
    return Cost(max(stretches), sum(stretches))


async def _delete(node: Node) -> None:
    await node.write(personal_data.erase, REGULAR)
    await backlog.work_off_backlog(node)
