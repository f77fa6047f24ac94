"""Keeping a player's conditional moves."""

import msgspec

from backend.cluster.node import Write
from backend.rooms.correspondence.tables import PlanRow
from backend.rooms.hooks import RoomChanged
from backend.wire.clocks import Pace
from backend.wire.correspondence import Line, Plan
from backend.wire.rooms import Room


async def plan_of(person: str, room: Room) -> Plan:
    """It has no lines unless they were made for this very turn."""
    empty = Plan(len(room.moves), (), room.game)
    row = await PlanRow.objects().where(PlanRow.room == room.id, PlanRow.person == person).first()
    plan = msgspec.json.decode(row.body, type=Plan) if row else empty
    return plan if (plan.ply, plan.game) == (empty.ply, empty.game) else empty


async def keep(person: str, room: Room, lines: tuple[Line, ...]) -> Plan:
    plan = Plan(len(room.moves), lines, room.game)
    await discard(room.id)
    if lines:
        body = msgspec.json.encode(plan).decode()
        await PlanRow.insert(PlanRow(room=room.id, person=person, body=body))
    return plan


async def discard(room: str) -> None:
    await PlanRow.delete().where(PlanRow.room == room)


async def discard_outdated(_: Write, hook: RoomChanged) -> None:
    old, new = hook.old, hook.new
    if old and new.room.settings.pace is Pace.CORRESPONDENCE and new.course != old.course:
        await discard(new.room.id)


async def made_by(person: str) -> dict[str, Plan]:
    rows = await PlanRow.objects().where(PlanRow.person == person)
    return {row.room: msgspec.json.decode(row.body, type=Plan) for row in rows}
