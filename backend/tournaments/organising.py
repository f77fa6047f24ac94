"""What an organiser or a moderator may do."""

from msgspec.structs import replace

from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.database.current import DB
from backend.errors import require
from backend.rooms import hosting
from backend.tournaments import results, rounds, store, terms
from backend.tournaments.hooks import TournamentTakenDown
from backend.tournaments.record import TournamentRecord
from backend.wire.errors import ErrorCode
from backend.wire.tournaments import ORGANISED_MAX, Attendance, Ending, NewTournament, Stage
from engine.rules import Outcome

# Chat is switched in this many of the latest rooms, which is twice as many as can be in play.
_ROOMS_SWITCHED = 1000
_ROOMS_AT_ONCE = 10
_UNFINISHED = "SELECT 1 FROM tournament WHERE organiser = ? AND status != ?"


async def create(write: Write, organiser: str, wish: NewTournament) -> str:
    record = TournamentRecord(new_id(), terms.checked(wish, write.now), organiser, write.now)
    unfinished = await DB.run(_UNFINISHED, organiser, Stage.FINISHED.value)
    require(len(unfinished) < ORGANISED_MAX, ErrorCode.NOT_ALLOWED)
    await store.insert(record)
    return record.id


async def run_again(write: Write, tournament: str, user: str) -> str:
    record = await _own(tournament, user)
    over = record.status is Stage.FINISHED and record.ending is not Ending.MODERATOR
    require(over, ErrorCode.NOT_ALLOWED)
    if record.again and await store.find("WHERE tournament.id = ?", record.again):
        return record.again
    again = await create(write, user, replace(record.terms, starts_at=None))
    await store.commit(replace(record, again=again))
    return again


async def start_round(node: Node, tournament: str, user: str) -> None:
    await rounds.start(node, tournament, only_after=(await _own(tournament, user)).round)


async def remove(write: Write, tournament: str, user: str, player: str) -> None:
    await expel(write, await _own(tournament, user), player)


async def expel(write: Write, record: TournamentRecord, player: str) -> None:
    """Their game in play is a forfeit, so that nobody's rating changes by another's act."""
    old = await store.find_entry(record.id, player)
    require(old, ErrorCode.NO_SUCH_USER)
    assert old
    record = await store.commit(record, (old, replace(old, attendance=Attendance.REMOVED)))
    await results.award_places(record)
    if old.room:
        game = await store.game_in(record.id, old.room)
        await results.close_game(write, record, results.forfeited_by(game, player))
        await hosting.end_tournament_game(write, old.room, loser=None)


async def correct(_: Write, tournament: str, user: str, room: str, result: Outcome | None) -> None:
    record, game = await _own(tournament, user), await store.game_in(tournament, room)
    require(not game.playing, ErrorCode.NOT_ALLOWED)
    if result is not game.result:
        game = replace(game, result=result, forfeit=False, corrected=True)
        await results.award_places(await results.recount(record, game))


async def switch_chat(node: Node, tournament: str, user: str, *, is_open: bool) -> None:
    """In finished games too, where players may linger. A few rooms at a time."""

    async def note(_: Write) -> None:
        record = await _own(tournament, user)
        await store.commit(replace(record, terms=replace(record.terms, chat_open=is_open)))

    async def switch(write: Write, rooms: list[str]) -> None:
        wanted = (await store.load(tournament)).terms.chat_open
        for room in rooms:
            if await DB.run("SELECT 1 FROM room WHERE id = ?", room):
                await hosting.set_chat_open(write, room, wanted)

    await node.write(note)
    rooms = [game.room for game in await store.games(tournament, None, _ROOMS_SWITCHED)]
    for start in range(0, len(rooms), _ROOMS_AT_ONCE):
        await node.write(switch, rooms[start : start + _ROOMS_AT_ONCE])


async def end(write: Write, tournament: str, user: str) -> None:
    await stop(write, await _own(tournament, user), Ending.ORGANISER)


async def take_down(write: Write, tournament: str, moderator: str, note: str) -> None:
    record = await store.load(tournament)
    if record.ending is not Ending.MODERATOR:
        await write.emit(TournamentTakenDown(record.terms.name, record.organiser, moderator, note))
    record = await stop(write, record, Ending.MODERATOR)
    unlisted = replace(record.terms, listed=False)
    await store.commit(replace(record, terms=unlisted, ending=Ending.MODERATOR))


async def stop(write: Write, record: TournamentRecord, ending: Ending) -> TournamentRecord:
    """Games in play end with no result."""
    if record.status is Stage.FINISHED:
        return record
    rooms = {entry.room for entry in await store.entries(record.id) if entry.room}
    record = await results.finish(write, record, ending)
    for room in sorted(rooms):
        await hosting.end_tournament_game(write, room, loser=None)
    return record


async def _own(tournament: str, user: str) -> TournamentRecord:
    record = await store.load(tournament)
    require(record.organiser == user, ErrorCode.NOT_THE_ORGANISER)
    return record
