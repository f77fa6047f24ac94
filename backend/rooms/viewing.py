"""Reading a room on behalf of one person."""

from backend.relations.ignoring import ignored_by
from backend.relations.strangers import circles_of
from backend.rooms import chat, seating, store
from backend.rooms.record import Record
from backend.rooms.viewer import Viewer
from backend.wire.events import Event, State, Updated

# Beyond this many events, a state is the smaller answer.
REPLAY_MAX = 200


async def viewer_of(record: Record, user: str | None) -> Viewer:
    seating.admit(record, user)
    if not user:
        return Viewer(None, seated=False, ignored=())
    players = [seat.user.id for seat in record.room.seats]
    circles = await circles_of([user, *players])
    return Viewer(
        user,
        seated=user in players,
        ignored=tuple(entry.user.id for entry in await ignored_by(user)),
        hears=circles.heard_by.get(user),
        unreached=tuple(player for player in players if circles.shuts_out(player, user)),
    )


async def visitor_of(record: Record, user: str | None) -> Viewer:
    """As `viewer_of`, but it also takes those who may see only the invitation."""
    if seating.sees_only_invitation(record, user):
        return Viewer(user, seated=False, ignored=(), admitted=False)
    return await viewer_of(record, user)


async def state_for(viewer: Viewer, record: Record, now: float) -> State:
    shown = await chat.shown_to(viewer, record.room) if viewer.admitted else ()
    return viewer.state(record, shown, now)


async def state_of(record: Record, user: str | None, now: float) -> State:
    return await state_for(await visitor_of(record, user), record, now)


async def missed(record: Record, since: int) -> list[Event] | None:
    """For a client that comes back: the events after `since`, or None if only a state will do."""
    events = await events_since(record, since)
    # Someone who has since taken the seat is owed the code and the players' chat.
    began = any(isinstance(event, Updated) and event.changes.game for event in events or ())
    return None if began else events


async def events_since(record: Record, since: int) -> list[Event] | None:
    """None if they are too many, or no longer all kept."""
    count = record.room.seq - since
    if since < 0 or not 0 <= count <= REPLAY_MAX:
        return None
    events = await store.events_between(record.room.id, since, record.room.seq)
    return events if len(events) == count else None
