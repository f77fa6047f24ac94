"""Loads and stores tournaments, their entries and their games."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from backend.database.current import DB
from backend.errors import require
from backend.tournaments.record import Entry, Game, TournamentRecord
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode

RECORDS = msgspec.json.Decoder(TournamentRecord)
ENTRIES = msgspec.json.Decoder(Entry)
_GAMES = msgspec.json.Decoder(Game)
ENTERED_BY = "JOIN entry ON entry.tournament = tournament.id WHERE entry.person = ?"
_WITH_ORGANISER = (
    "SELECT tournament.record, name, avatar FROM tournament"
    " LEFT JOIN person ON person.id = organiser "
)
_ADD = (
    "INSERT INTO tournament (status, listed, at, due_at, record, id, organiser)"
    " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
)
_CHANGE = (
    "UPDATE tournament SET status = ?, listed = ?, at = ?, due_at = ?, record = ? WHERE id = ?"
)
_PUT_ENTRY = (
    "INSERT INTO entry (tournament, person, seq, record) VALUES (?, ?, ?, ?)"
    " ON CONFLICT (tournament, person) DO UPDATE SET seq = excluded.seq, record = excluded.record"
)
_PUT_GAME = (
    "INSERT INTO pairing (room, tournament, round, number, x, o, record)"
    " VALUES (?, ?, ?, ?, ?, ?, ?)"
    " ON CONFLICT (room) DO UPDATE SET x = excluded.x, o = excluded.o, record = excluded.record"
)
_CHANGED_ENTRIES = (
    "SELECT record, name, avatar FROM entry JOIN person ON person.id = entry.person"
    " WHERE tournament = ? AND seq > ?"
)
_GAMES_OF = (
    "SELECT record FROM pairing WHERE x = ? AND tournament = ?"
    " UNION ALL SELECT record FROM pairing WHERE o = ? AND tournament = ?"
)


async def load(tournament: str) -> TournamentRecord:
    rows = await DB.run("SELECT record FROM tournament WHERE id = ?", tournament)
    require(rows, ErrorCode.NO_SUCH_TOURNAMENT)
    return RECORDS.decode(rows[0]["record"])


async def find(clauses: str, *values: object) -> list[tuple[TournamentRecord, Person | None]]:
    """Each with its organiser. `clauses` is the SQL that follows the tables."""
    found = []
    for row in await DB.run(_WITH_ORGANISER + clauses, *values):
        record = RECORDS.decode(row["record"])
        organiser = record.organiser
        found.append((record, Person(organiser, row["name"], row["avatar"]) if organiser else None))
    return found


async def insert(record: TournamentRecord) -> None:
    """Unless there is one with its id."""
    await DB.run(_ADD, *_columns(record), record.organiser)


async def commit(
    record: TournamentRecord, *changes: tuple[Entry | None, Entry]
) -> TournamentRecord:
    """Store it under its next `seq`. Each change is an entry as it was, and as it is now."""
    added = sum(new.is_shown - bool(old and old.is_shown) for old, new in changes)
    record = replace(record, seq=record.seq + 1, players=record.players + added)
    await DB.run(_CHANGE, *_columns(record))
    rows = [(record.id, new.person, record.seq, _json(new)) for _, new in changes]
    await DB.change_each(_PUT_ENTRY, rows)
    return record


async def find_entry(tournament: str, person: str) -> Entry | None:
    query = "SELECT record FROM entry WHERE tournament = ? AND person = ?"
    rows = await DB.run(query, tournament, person)
    return ENTRIES.decode(rows[0]["record"]) if rows else None


async def entry(tournament: str, person: str) -> Entry:
    found = await find_entry(tournament, person)
    require(found, ErrorCode.NOT_A_PLAYER)
    assert found
    return found


async def entries(tournament: str) -> list[Entry]:
    rows = await DB.run("SELECT record FROM entry WHERE tournament = ?", tournament)
    return [ENTRIES.decode(row["record"]) for row in rows]


async def entries_since(tournament: str, seq: int) -> list[tuple[Entry, Person]]:
    rows = await DB.run(_CHANGED_ENTRIES, tournament, seq)
    found = ((ENTRIES.decode(row["record"]), row) for row in rows)
    return [(one, Person(one.person, row["name"], row["avatar"])) for one, row in found]


async def put_games(tournament: str, games: Sequence[Game]) -> None:
    rows = [(g.room, tournament, g.round, g.number, g.x, g.o, _json(g)) for g in games]
    await DB.change_each(_PUT_GAME, rows)


async def game_in(tournament: str, room: str) -> Game:
    query = "SELECT record FROM pairing WHERE room = ? AND tournament = ?"
    found = _games(await DB.run(query, room, tournament))
    require(found, ErrorCode.NO_SUCH_GAME)
    return found[0]


async def games_of(tournament: str, person: str) -> list[Game]:
    """In the order that they began."""
    rows = await DB.run(_GAMES_OF, person, tournament, person, tournament)
    return sorted(_games(rows), key=lambda game: game.number)


async def games(tournament: str, round_: int | None, limit: int, offset: int = 0) -> list[Game]:
    """Of one round or of all: the latest round first, and in each the top board."""
    where, values = ("", []) if round_ is None else ("AND round = ?", [round_])
    query = (
        f"SELECT record FROM pairing WHERE tournament = ? {where}"
        " ORDER BY round DESC, number LIMIT ? OFFSET ?"
    )
    return _games(await DB.run(query, tournament, *values, limit, offset))


async def count_games(tournament: str, round_: int) -> int:
    query = "SELECT count(*) AS games FROM pairing WHERE tournament = ? AND round = ?"
    return int((await DB.run(query, tournament, round_))[0]["games"])


def _games(rows: list[Any]) -> list[Game]:
    return [_GAMES.decode(row["record"]) for row in rows]


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def _columns(record: TournamentRecord) -> tuple[object, ...]:
    listed = record.terms.listed
    return record.status.value, listed, record.at, record.due_at, _json(record), record.id
