"""Starting games. Pairs are worked out in a thread, then checked and stored in a transaction."""

import asyncio
import time
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.tables import PersonRow
from backend.cluster.node import Node, Write
from backend.errors import RefusedError, require
from backend.relations.ignoring import kept_apart_from_each
from backend.rooms.record import Source
from backend.rooms.starting import start_game
from backend.tournaments import arena, results, store, swiss
from backend.tournaments.audience import viewer_topic
from backend.tournaments.matching import Pair
from backend.tournaments.record import Game, TournamentRecord, room_settings
from backend.tournaments.snapshots import Snapshot, Snapshots
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Paired
from backend.wire.tournaments import LAST_PAIRING, Stage

_TRIES = 20
# An arena's first pairing has hundreds of games, and no move should wait for them all.
_MATCHED_AT_ONCE = 100
_REST_MAX = 0.05


async def start(node: Node, tournament: str, only_after: int) -> None:
    """Start the round that follows `only_after`, or an arena.

    It pairs again if anything has changed meanwhile.
    """
    for _ in range(_TRIES):
        snapshot = await node.local(Snapshots).latest(tournament)
        record = snapshot.record
        require(record.status is not Stage.FINISHED, ErrorCode.TOURNAMENT_OVER)
        if record.is_arena and record.status is Stage.PLAYING:
            return
        require(not record.ongoing and record.round == only_after, ErrorCode.ROUND_NOT_OVER)
        require(len(snapshot.standings.active) >= 2, ErrorCode.TOO_FEW_PLAYERS)
        if record.is_arena:
            await node.write(open_arena, tournament)
            # The organiser's answer waits for a class to be paired, but not for a crowd.
            snapshot = await node.local(Snapshots).latest(tournament)
            if len(snapshot.standings.active) <= _MATCHED_AT_ONCE:
                await pair_arena(node, snapshot)
            return
        if await _pair_swiss(node, snapshot):
            return
    raise RefusedError(ErrorCode.UNAVAILABLE)


async def open_arena(write: Write, tournament: str) -> None:
    record = await store.load(tournament)
    if record.status is Stage.WAITING:
        ends_at = write.now + 60 * (record.terms.minutes or 0)
        started = _started(record, write.now)
        await store.commit(replace(started, ends_at=ends_at, refunded_until=write.now))


async def pair_arena(node: Node, snapshot: Snapshot) -> None:
    record, standings, now = snapshot.record, snapshot.standings, node.now()
    waiting = [one for one in standings if one.is_active and not one.room and one.ready_at <= now]
    active = frozenset(standings.active)
    if len(waiting) < 2 or not _is_pairing(record, now):
        return
    for first in range(0, len(waiting), _MATCHED_AT_ONCE):
        group = waiting[first : first + _MATCHED_AT_ONCE]
        apart = await kept_apart_from_each([entry.person for entry in group])
        pairs = await asyncio.to_thread(arena.pair_waiting, group, active, apart, now)
        for pair in pairs:
            began = time.monotonic()
            await node.write(_begin_arena_game, record.id, record.round + 1, pair)
            # Each game brings two sockets, so the busier the server, the slower they start.
            await asyncio.sleep(min(time.monotonic() - began, _REST_MAX))


async def _pair_swiss(node: Node, snapshot: Snapshot) -> bool:
    record = snapshot.record
    players = [entry for entry in snapshot.standings if entry.is_active]
    apart = await kept_apart_from_each([entry.person for entry in players])
    rounds_after = (record.terms.rounds or 0) - record.round - 1
    paired = await asyncio.to_thread(swiss.pair_round, players, apart, rounds_after, Random())
    return await node.write(_begin_round, record.id, record.seq, paired)


async def _begin_round(write: Write, tournament: str, seq: int, paired: swiss.Round) -> bool:
    """Only if the tournament is still at `seq`, so that of several nodes just one succeeds."""
    record = await store.load(tournament)
    if record.seq != seq:
        return False
    record = replace(_started(record, write.now), round=record.round + 1, next_round_at=None)
    if paired.bye:
        old = await store.entry(tournament, paired.bye)
        new = await results.tallied(record, replace(old, byes=(*old.byes, record.round)))
        record = await store.commit(record, (old, new))
    await _begin_games(write, record, paired.pairs)
    return True


async def _begin_arena_game(write: Write, tournament: str, round_: int, pair: Pair) -> None:
    """Only if both are still waiting."""

    async def waits(person: str) -> bool:
        entry = await store.entry(tournament, person)
        return entry.is_active and not entry.room and entry.ready_at <= write.now

    record = await store.load(tournament)
    if _is_pairing(record, write.now) and await waits(pair.x) and await waits(pair.o):
        await _begin_games(write, replace(record, round=max(record.round, round_)), [pair])


async def _begin_games(write: Write, record: TournamentRecord, pairs: Sequence[Pair]) -> None:
    games, changes, terms = [], [], record.terms
    seated = [person for pair in pairs for person in pair]
    rows = await PersonRow.objects().where(PersonRow.id.is_in(seated))
    players = {row.id: people.as_me(row) for row in rows}
    for number, pair in enumerate(pairs, record.games + 1):
        begun = await start_game(
            write,
            players[pair.x],
            players[pair.o],
            room_settings(terms),
            Source.TOURNAMENT,
            tournament=record.id,
            chat_open=terms.chat_open,
        )
        room = begun.room.id
        games.append(Game(room, record.round, number, pair.x, pair.o, opener=pair.x))
        for person in pair:
            entry = await store.entry(record.id, person)
            changes.append((entry, replace(entry, room=room)))
            write.broadcast(viewer_topic(record.id, person), Paired(room))
    await store.put_games(record.id, games)
    record = replace(record, games=record.games + len(games), ongoing=record.ongoing + len(games))
    await store.commit(record, *changes)


def _started(record: TournamentRecord, now: float) -> TournamentRecord:
    if record.status is Stage.PLAYING:
        return record
    return replace(record, status=Stage.PLAYING, terms=replace(record.terms, starts_at=now))


def _is_pairing(record: TournamentRecord, now: float) -> bool:
    return record.status is Stage.PLAYING and now < (record.ends_at or 0) - LAST_PAIRING
