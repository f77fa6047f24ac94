"""How long deleting a very large account holds the event loop, on SQLite."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from backend.app import FEATURES
from backend.bench.load.growth import site_with
from backend.bench.load.past import REGULAR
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
        site = await site_with(rooms, Path(folder))
        with closing(sqlite3.connect(site.settings.file)) as database:
            database.executescript(_FILL)
        async with open_database(site.settings):
            deleting = asyncio.create_task(_delete(Node(site.settings, site.now, FEATURES)))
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
