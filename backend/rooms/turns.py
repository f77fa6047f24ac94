"""A player's moves and actions, whether they come by socket or by HTTP."""

from backend.codes import new_id
from backend.correspondence import conditional
from backend.node import Node, Write
from backend.rate_limits import Limit
from backend.refusals import require
from backend.rooms import play, store
from backend.rooms.record import Record
from backend.wire.errors import ErrorCode
from backend.wire.rights import rights
from backend.wire.rooms import Action, Move


async def move(node: Node, room: str, user: str, sent: Move) -> Record:
    record = await node.write(_move, room, user, sent)
    # A late move commits the loss on time, and only then is refused.
    require(play.has_made(record.room, rights(record.room, user).side, sent), ErrorCode.GAME_OVER)
    return record


async def act(node: Node, room: str, user: str, action: Action) -> Record:
    await node.limits.spend(Limit.ACTIONS, user)
    return await node.write(
        store.perform, room, lambda old, now: play.act(old, user, action, new_id(), now)
    )


async def _move(write: Write, room: str, user: str, sent: Move) -> Record:
    old = await store.load(room)
    return await conditional.commit_and_answer(write, old, play.move(old, user, sent, write.now))
