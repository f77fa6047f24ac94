"""Setting conditional moves, and playing them."""

from backend.cluster.node import Write
from backend.errors import require
from backend.rooms import play, store
from backend.rooms.correspondence import lines, plans
from backend.rooms.hooks import ConditionalMovePlayed
from backend.rooms.judging import board_of
from backend.rooms.record import Record
from backend.wire.clocks import Pace
from backend.wire.correspondence import Plan
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Move, Status
from engine.openings.swap2 import Step


async def read(room: str, user: str) -> Plan:
    record = await store.load(room)
    require(record.room.seat_of(user), ErrorCode.NOT_A_PLAYER)
    return await plans.plan_of(user, record.room)


async def set_plan(_: Write, room_id: str, user: str, plan: Plan) -> Plan:
    record = await store.load(room_id)
    room = record.room
    require(room.seat_of(user), ErrorCode.NOT_A_PLAYER)
    require(room.settings.pace is Pace.CORRESPONDENCE, ErrorCode.NOT_ALLOWED)
    require(room.game, ErrorCode.NOT_STARTED)
    require(room.status is Status.PLAYING and plan.game in (None, room.game), ErrorCode.GAME_OVER)
    require(room.step is Step.PLAY, ErrorCode.CHOICE_NEEDED)
    require(record.to_move != user, ErrorCode.WRONG_TURN)
    require(plan.ply == len(room.moves), ErrorCode.WRONG_PLY)
    return await plans.keep(user, room, lines.checked(board_of(room), plan.lines))


async def commit_and_answer(write: Write, old: Record, new: Record) -> Record:
    """Commit a move, and the opponent's answer if they have one ready.

    That ends it, since whoever has just moved has had no chance to make a plan.
    """
    owner = new.to_move
    if new.room.settings.pace is Pace.LIVE or owner is None or owner == old.to_move:
        return await store.commit(write, old, new)
    # Read first, since a commit that changes the board discards the plan.
    plan = await plans.plan_of(owner, old.room)
    record = await store.commit(write, old, new)
    point, rest = lines.answer(plan.lines, record.room.moves[-1])
    if point:
        answered = play.move(record, owner, Move(len(record.room.moves), point), write.now)
        record = await store.commit(write, record, answered)
        await plans.keep(owner, record.room, rest)
        await write.emit(ConditionalMovePlayed(record, owner))
    return record
