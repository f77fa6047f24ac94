"""People with accounts and ratings, and their games under way, written straight to the database."""

import math
import random
import time
from typing import NamedTuple

from backend.app import FEATURES
from backend.bench.load.games import MOVES
from backend.bench.load.mix.scripts import script_of
from backend.cluster.node import Node, Write
from backend.cluster.tables import HeartbeatRow
from backend.codes import digest, new_code, new_id
from backend.database.current import DB
from backend.database.opening import open_database
from backend.games.archive import PAGE
from backend.lobby.terms import room_for
from backend.rooms import play, seating, store
from backend.rooms.record import Source
from backend.settings import ServerSettings
from backend.wire.accounts import Me
from backend.wire.clocks import TimeControl
from backend.wire.lobby import Seek
from backend.wire.rooms import CODE_LENGTH, Move
from engine.rules import Side

_GAMES_AT_ONCE = 100


class Account(NamedTuple):
    id: str
    token: str
    last_game: str


class Table(NamedTuple):
    """A game, and what its players will seek after it."""

    room: str
    players: list[Account]
    terms: Seek


async def populate(
    settings: ServerSettings, *, games: int, others: int, pause: float
) -> tuple[list[Table], list[Account]]:
    """Gives the games, those with the shortest clock first, and the people who are in none."""
    people = [Account(new_id(), new_id(), _past_game(0, n)) for n in range(2 * games + others)]
    clocks, now = _clocks(pause), time.time()
    tables = [
        Table(
            new_id(),
            people[2 * number : 2 * number + 2],
            Seek(rated=True, clock=clocks[number * len(clocks) // games], lasting=True),
        )
        for number in range(games)
    ]
    async with open_database(settings, serving=True):
        node = Node(settings, lambda: now, FEATURES)
        await node.write(_add_people, people)
        await node.write(_add_past, people[: 2 * games])
        for start in range(0, games, _GAMES_AT_ONCE):
            await node.write(_add_games, tables[start : start + _GAMES_AT_ONCE])
        # As if a server had stopped just now, so that the clocks wait for their players.
        await node.write(lambda _: HeartbeatRow.update(at=now, force=True))
    return tables, people[2 * games :]


def _clocks(pause: float) -> list[TimeControl]:
    """The page's own, unless the players are too slow for them."""
    slower = math.ceil(pause / 4)
    return [
        TimeControl(per_move=15 * slower),
        TimeControl(seconds=180 * slower, increment=2),
        TimeControl(seconds=600 * slower, increment=5),
    ]


async def _add_people(write: Write, people: list[Account]) -> None:
    draw = random.Random(0)
    await DB.change_each(
        "INSERT INTO person (id, name, name_key, password_hash, moderator, banned, joined_at,"
        " seen_at) VALUES (?, ?, ?, '', FALSE, FALSE, ?, ?)",
        [(one.id, one.id, one.id, write.now, write.now) for one in people],
    )
    await DB.change_each(
        "INSERT INTO sign_in (token_hash, person, at) VALUES (?, ?, ?)",
        [(digest(one.token), one.id, write.now) for one in people],
    )
    await DB.change_each(
        "INSERT INTO rating (person, pace, points, games, established)"
        " VALUES (?, 'live', ?, 30, TRUE)",
        [(one.id, round(draw.gauss(1500, 100))) for one in people],
    )


def _past_game(turn: int, place: int) -> str:
    return f"{turn:08}{place // 2:08}"


async def _add_past(write: Write, players: list[Account]) -> None:
    """A full page of finished games for each, since the page asks for one after every game."""
    moves, games, parts = " ".join(MOVES[:40]), [], []
    for turn in range(PAGE):
        at, seated = write.now - 3600 * (turn + 1), players
        if turn:
            seated = random.sample(players, len(players))
        for place, one in enumerate(seated):
            game = _past_game(turn, place)
            parts.append((game, "xo"[place % 2], one.id, at))
            if place % 2:
                games.append((game, moves, at))
    await DB.change_each(
        "INSERT INTO game (id, size, rated, clock, moves, result, reason, ended_at, explored)"
        " VALUES (?, 15, TRUE, 'null', ?, 'o', 'resigned', ?, TRUE)",
        games,
    )
    await DB.change_each(
        "INSERT INTO part (game, side, person, pace, rating, rating_change, ended_at)"
        " VALUES (?, ?, ?, 'live', 1500, 0, ?)",
        parts,
    )


async def _add_games(write: Write, tables: list[Table]) -> None:
    """Each has got some way, so that they end at a steady rate from the start."""
    for room, players, terms in tables:
        x, o = (Me(one.id, one.id, guest=False, moderator=False) for one in players)
        record = seating.paired(room, new_code(CODE_LENGTH), room_for(terms), (x, o), write.now)
        record = play.begin(record, room, Side.X, Source.PAIRING, write.now)
        moves = script_of(room).moves
        for ply in range(random.randrange(2, len(moves))):
            record = play.move(record, record.to_move, Move(ply, moves[ply]), write.now)
        await store.insert(write, record)
