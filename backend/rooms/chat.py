"""Storing and reading what is said in rooms."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert, to_builtins

from backend.accounts import people
from backend.cluster import backlog
from backend.cluster.bus import Stale
from backend.cluster.feature import Chore
from backend.cluster.node import Write
from backend.codes import is_client_id, new_id
from backend.database.current import DB
from backend.errors import require
from backend.relations import strangers
from backend.rooms import seating, store
from backend.rooms.hooks import ChatPosted
from backend.rooms.tables import MessageRow
from backend.rooms.topics import room_topic
from backend.rooms.viewer import Viewer
from backend.wire.accounts import Person
from backend.wire.chat import CHAT_ID_MAX, CHAT_MAX, CHAT_SHOWN, Readers, Said, Say
from backend.wire.errors import ErrorCode
from backend.wire.rights import readers_of, rights
from backend.wire.rooms import Room

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MESSAGES = (
    "SELECT seq, at, message.id, author, name, avatar, by_player, readers, text, phrase, room"
    " FROM message JOIN person ON person.id = author"
)
_IS_STORED = "SELECT 1 FROM message WHERE author = ? AND room = ? AND id = ?"
_ERASE_SOME = (
    "DELETE FROM message"
    " WHERE (room, seq) IN (SELECT room, seq FROM message WHERE author = ? LIMIT ?) RETURNING room"
)


def checked_text(typed: str, longest: int) -> str:
    text = typed.replace("\r\n", "\n").strip()
    require(len(text) <= longest and not _CONTROL.search(text), ErrorCode.BAD_TEXT)
    return text


async def say(write: Write, room: str, author: Person, sent: Say) -> None:
    require((sent.text is None) != (sent.phrase is None), ErrorCode.MALFORMED)
    require(sent.id is None or is_client_id(sent.id, CHAT_ID_MAX), ErrorCode.MALFORMED)
    text = sent.text and checked_text(sent.text, CHAT_MAX)
    require(text != "", ErrorCode.BAD_TEXT)
    record = await store.load(room)
    seating.admit(record, author.id)
    require(record.room.chat_open, ErrorCode.CHAT_OFF)
    require(rights(record.room, author.id).chat, ErrorCode.ROOM_CLOSED)
    if sent.id and await DB.run(_IS_STORED, author.id, room, sent.id):
        return
    await people.require_unmuted(author.id, write.now)
    readers = readers_of(record.room, author.id)
    if readers is Readers.PLAYERS:
        # Or it would be stored for nobody to read.
        for seat in record.room.seats:
            if seat.user.id != author.id:
                is_unheard = await strangers.shuts_out(seat.user.id, author.id)
                require(not is_unheard, ErrorCode.NO_STRANGERS)
    said = Said(
        seq=record.room.seq + 1,
        at=write.now,
        id=sent.id or new_id(),
        author=author,
        by_player=record.room.seat_of(author.id) is not None,
        readers=readers,
        text=text,
        phrase=sent.phrase,
    )
    await store.append(write, record, said)
    stored = to_builtins(said) | {"room": room, "author": author.id}
    del stored["type"]
    await MessageRow.insert_values(**stored)
    await write.emit(ChatPosted(record, author.id))


async def shown_to(viewer: Viewer, room: Room, author: str | None = None) -> list[Said]:
    """The latest messages, as of the room's `seq`: everyone's, or only those of `author`."""
    query = f"{_MESSAGES} WHERE room = ? AND seq <= ? AND readers != ?"
    values: list[object] = [room.id, room.seq, viewer.barred_from.value]
    heard = (author,) if author else viewer.hears
    if heard is not None and not heard:
        return []
    for test, authors in (("IN", heard), ("NOT IN", () if author else viewer.ignored)):
        if authors:
            query += f" AND author {test} ({', '.join('?' * len(authors))})"
            values += authors
    rows = await DB.run(f"{query} ORDER BY seq DESC LIMIT ?", *values, CHAT_SHOWN)
    return [_said(row) for row in reversed(rows)]


async def written_by(author: str) -> dict[str, list[Said]]:
    rooms: dict[str, list[Said]] = {}
    for row in await DB.run(f"{_MESSAGES} WHERE author = ? ORDER BY seq", author):
        rooms.setdefault(row["room"], []).append(_said(row))
    return rooms


async def erase(write: Write, author: str) -> None:
    await backlog.add(write, ERASE, author)


async def _erase_some(write: Write, author: str, _: Sequence[str]) -> None:
    rows = await DB.run(_ERASE_SOME, author, backlog.DELETED_AT_ONCE)
    for row in rows:
        write.broadcast(room_topic(row["room"]), Stale())
    if len(rows) == backlog.DELETED_AT_ONCE:
        await backlog.put_off(write, ERASE, author)


ERASE = Chore("delete chat", _erase_some)


def _said(row: Mapping[str, Any]) -> Said:
    return convert(dict(row, author=Person(row["author"], row["name"], row["avatar"])), Said)
