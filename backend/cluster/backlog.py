"""Work on a person's data that may be too much for one write, such as renaming them in each room.

What does not fit is stored by the write that asks for it, so it is done even after a crash. A
person's batches are done in order, each in a short write of its own.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from backend.cluster.feature import Chore
from backend.cluster.node import Node, Write
from backend.database.current import DB

DELETED_AT_ONCE = 500
# A request waits no longer for its backlog, which then goes on without it.
AWAITED_FOR = 5
_PEOPLE_AT_ONCE = 20
_ADD = "INSERT INTO backlog (person, position, chore, items, node) VALUES (?, ?, ?, ?, ?)"
_TAKE = (
    "DELETE FROM backlog WHERE person = ?"
    " AND position = (SELECT min(position) FROM backlog WHERE person = ?) RETURNING chore, items"
)
_ORPHANED = "node NOT IN (SELECT id FROM node)"


async def add(write: Write, chore: Chore, person: str, items: Sequence[str] = ("",)) -> None:
    """The first batch is done in this write, unless the person has a backlog already."""
    if not items:
        return
    first = 0 if await has_any(person) else chore.at_once
    await put_off(write, chore, person, items[first:])
    if first:
        await chore.do(write, person, items[:first])


async def put_off(write: Write, chore: Chore, person: str, items: Sequence[str] = ("",)) -> None:
    """All of it is left to later writes."""
    if not items:
        return
    batches = (items[at : at + chore.at_once] for at in range(0, len(items), chore.at_once))
    rows = [
        (person, position, chore.name, msgspec.json.encode(batch).decode(), write.node)
        for position, batch in enumerate(batches, (await _last_position(person) or 0) + 1)
    ]
    await DB.change_each(_ADD, rows)


async def has_any(person: str) -> bool:
    return await _last_position(person) is not None


def deletion(table: str, column: str, key: str) -> Chore:
    """Deletes the rows whose `column` names the person. `key` tells those rows apart."""
    theirs = f"FROM {table} WHERE {column} = ?"
    statement = f"DELETE {theirs} AND {key} IN (SELECT {key} {theirs} LIMIT ?) RETURNING 1"

    async def delete_some(write: Write, person: str, _: Sequence[str]) -> None:
        if len(await DB.run(statement, person, person, DELETED_AT_ONCE)) == DELETED_AT_ONCE:
            await put_off(write, chore, person)

    chore = Chore(f"delete {table}.{column}", delete_some)
    return chore


async def wait_for(node: Node, person: str) -> None:
    """For a request that has added to it. What is left is no longer the caller's to be refused."""
    node.guard_writes(None)
    with suppress(TimeoutError):
        async with asyncio.timeout(AWAITED_FOR):
            await _work_through(node, person)


async def work_off_backlog(node: Node) -> None:
    """Each node does what it added, and takes over what a node that is gone has left."""
    if await DB.run(f"SELECT 1 FROM backlog WHERE {_ORPHANED} LIMIT 1"):
        await node.write(
            lambda write: DB.run(f"UPDATE backlog SET node = ? WHERE {_ORPHANED}", write.node)
        )
    own = "SELECT DISTINCT person FROM backlog WHERE node = ? LIMIT ?"
    work = [
        _work_through(node, row["person"]) for row in await DB.run(own, node.id, _PEOPLE_AT_ONCE)
    ]
    # One person's failure does not hold up the others.
    for failure in await asyncio.gather(*work, return_exceptions=True):
        if failure:
            raise failure


class _Turn(asyncio.Lock):
    """One batch at a time on a node, so that a move never waits behind several."""

    def __init__(self, _node: Node) -> None:
        super().__init__()


async def _work_through(node: Node, person: str) -> None:
    while await has_any(person):
        async with node.local(_Turn):
            await node.write(_do_next, person)


async def _do_next(write: Write, person: str) -> None:
    for row in await DB.run(_TAKE, person, person):
        items = msgspec.json.decode(row["items"], type=list[str])
        await write.features.chores[row["chore"]].do(write, person, items)


async def _last_position(person: str) -> int | None:
    (row,) = await DB.run("SELECT max(position) AS last FROM backlog WHERE person = ?", person)
    last: int | None = row["last"]
    return last
