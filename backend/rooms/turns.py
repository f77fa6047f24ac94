"""A player's moves and actions, whether they come by socket or by HTTP."""

from backend.accounts import people
from backend.cluster.node import Node, Write
from backend.cluster.rate_limits import Limit
from backend.codes import new_id
from backend.errors import require
from backend.relations.ignoring import kept_apart
from backend.rooms import play, refunds, starting, store, visits
from backend.rooms.correspondence import conditional
from backend.rooms.plain_moves import PlainMoves
from backend.rooms.record import Record
from backend.wire.errors import ErrorCode
from backend.wire.rights import rights
from backend.wire.rooms import Act, Action, Move


async def move(node: Node, room: str, user: str, sent: Move) -> Record:
    # Waiting for one outage to be recorded must not count as another.
    await node.ready()
    with node.timing_move():
        if made := await node.local(PlainMoves).make(room, user, sent):
            return made
        record = await node.write(_move, room, user, sent)
    # A late move commits the loss on time, and only then is refused.
    require(play.has_made(record.room, rights(record.room, user).side, sent), ErrorCode.GAME_OVER)
    return record


async def act(node: Node, room: str, user: str, sent: Act) -> Record:
    await node.limits.spend(Limit.ACTIONS, user)
    return await node.write(_act, room, user, sent)


async def _act(write: Write, room: str, user: str, sent: Act) -> Record:
    old = await refunds.load(write, room)
    if sent.action is Action.JOIN and rights(old.room, user).allows(Action.JOIN, write.now):
        return await starting.join(write, room, await people.me_with_id(user))
    if play.expire(old, write.now) is not old:
        # The action would make the flag fall.
        require(not await refunds.may_be_cut_off(old, write), ErrorCode.UNAVAILABLE)
    new = play.act(old, user, sent.action, new_id(), write.now, sent.offer)
    if sent.action is Action.REMATCH and new is not old:
        (opponent,) = set(old.people) - {user}
        require(not await people.is_banned(opponent), ErrorCode.NOT_ALLOWED)
        require(opponent not in await kept_apart(user), ErrorCode.BLOCKED)
    new = await visits.noting_first_mover(new, write.now)
    return await store.commit(write, old, new, by=user)


async def _move(write: Write, room: str, user: str, sent: Move) -> Record:
    old = await refunds.load(write, room)
    new = await visits.noting_first_mover(play.move(old, user, sent, write.now), write.now)
    return await conditional.commit_and_answer(write, old, new)
