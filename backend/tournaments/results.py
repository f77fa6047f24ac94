"""Counting finished games, and finishing a tournament. Each function is part of a transaction."""

from collections.abc import Callable

from msgspec.structs import replace

from backend.cluster import outages
from backend.cluster.node import Write
from backend.database.current import DB
from backend.rooms.hooks import GameFinished
from backend.rooms.record import Record
from backend.tournaments import scoring, store
from backend.tournaments.record import Entry, Game, TournamentRecord
from backend.tournaments.standings import Standings
from backend.wire.tournaments import ARENA_BREAK, ROUND_BREAK, Attendance, Ending, Stage
from engine.rules import Outcome, Side

# Whoever wins this many forfeits in a row, and came to none of the boards, is absent too.
UNSEEN_WINS_MAX = 2
_PLACE = "UPDATE entry SET place = ? WHERE tournament = ? AND person = ?"


async def count_game(write: Write, hook: GameFinished) -> None:
    room = hook.record.room
    if not room.tournament:
        return
    record = await end_if_time_is_up(write, room.tournament)
    game = await store.game_in(record.id, room.id)
    if not game.playing:
        return
    x, o = (room.seat_on(side).user.id for side in (Side.X, Side.O))
    game = replace(game, x=x, o=o, result=room.result)
    if room.no_show:
        game = forfeited_by(game, room.no_show.id)
    await close_game(write, record, game, lambda entry: _noting_absence(entry, hook.record))


def forfeited_by(game: Game, loser: str) -> Game:
    return replace(game, result=Outcome.won_by(game.side_of(loser).other), forfeit=True)


async def close_game(
    write: Write,
    record: TournamentRecord,
    game: Game,
    step: Callable[[Entry], Entry] = lambda entry: entry,
) -> TournamentRecord:
    """Count a game that was in play. `step` changes each player's entry further."""

    def freed(entry: Entry) -> Entry:
        return replace(step(entry), room=None, ready_at=write.now + ARENA_BREAK)

    record = replace(record, ongoing=record.ongoing - 1)
    round_is_over = not (record.is_arena or record.ongoing)
    if round_is_over:
        record = replace(record, next_round_at=write.now + ROUND_BREAK)
    record = await recount(record, replace(game, playing=False), freed)
    if round_is_over and record.round == record.terms.rounds:
        return await finish(write, record, Ending.COMPLETED)
    return record


async def recount(
    record: TournamentRecord, game: Game, step: Callable[[Entry], Entry] = lambda entry: entry
) -> TournamentRecord:
    """Store a finished game, and its players' new tallies."""
    await store.put_games(record.id, [game])
    both = [await store.entry(record.id, person) for person in (game.x, game.o)]
    return await store.commit(record, *[(old, await tallied(record, step(old))) for old in both])


async def tallied(record: TournamentRecord, entry: Entry) -> Entry:
    over = [game for game in await store.games_of(record.id, entry.person) if not game.playing]
    return replace(entry, tally=scoring.tally(record.terms.kind, entry.person, over, entry.byes))


async def end_if_time_is_up(write: Write, tournament: str) -> TournamentRecord:
    """An arena is first given back the time for which the whole site was down."""
    record = await store.load(tournament)
    if not (record.is_arena and record.status is Stage.PLAYING):
        return record
    if (new := await refunded(record, write.now, write.node)) != record:
        record = await store.commit(new)
    assert record.ends_at
    return await finish(write, record, Ending.COMPLETED) if write.now >= record.ends_at else record


async def refunded(arena: TournamentRecord, now: float, node: str) -> TournamentRecord:
    for outage in await outages.since(arena.refunded_until, now, node):
        assert arena.ends_at
        down = max(outage.down, arena.refunded_until)
        if not outage.node and down < min(outage.up, arena.ends_at):
            ends_at = arena.ends_at + outage.up - down
            arena = replace(arena, ends_at=ends_at, refunded_until=outage.up)
    return arena


async def finish(write: Write, record: TournamentRecord, ending: Ending) -> TournamentRecord:
    """Games that are still in play count for nobody."""
    entries = await store.entries(record.id)
    changes = [(old, replace(old, room=None)) for old in entries if old.room]
    rooms = sorted({old.room for old in entries if old.room})
    games = [await store.game_in(record.id, room) for room in rooms]
    await store.put_games(record.id, [replace(game, playing=False) for game in games])
    record = replace(
        record,
        status=Stage.FINISHED,
        ending=ending,
        ends_at=write.now,
        ongoing=0,
        next_round_at=None,
    )
    record = await store.commit(record, *changes)
    await award_places(record)
    return record


async def award_places(record: TournamentRecord) -> None:
    """For profiles. Only those who have a game or a bye that counted get a place."""
    if record.status is not Stage.FINISHED:
        return
    standings = Standings(record.terms.kind, await store.entries(record.id))
    places = [
        (standings.rank_of(person) or None if entry.tally.sheet else None, record.id, person)
        for person, entry in standings.entries.items()
    ]
    await DB.change_each(_PLACE, places)


def _noting_absence(entry: Entry, finished: Record) -> Entry:
    room = finished.room
    seat = room.seat_of(entry.person)
    # A seat is away from the start until its player opens the room or moves.
    unseen = room.first_move and seat and seat.away_since == finished.opened_at
    missed = room.no_show and room.no_show.id == entry.person
    entry = replace(entry, unseen_wins=entry.unseen_wins + 1 if unseen else 0)
    if entry.is_active and (missed or entry.unseen_wins >= UNSEEN_WINS_MAX):
        return replace(entry, attendance=Attendance.ABSENT, unseen_wins=0)
    return entry
