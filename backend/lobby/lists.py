"""The rooms that the lobby shows, and one person's own."""

import math

from backend.lobby.pairing import sought_by
from backend.moderation.ignoring import kept_apart
from backend.notices import inbox
from backend.rooms import store
from backend.rooms.record import Record
from backend.rooms.tables import RoomRow
from backend.wire.clocks import Pace
from backend.wire.lobby import Card, Home, Lobby
from backend.wire.rights import CLAIM_AFTER
from backend.wire.rooms import Room, Status

LISTED = 50
OWN_LISTED = 200


async def lobby(user: str | None, now: float) -> Lobby:
    apart = await kept_apart(user) if user else set()
    # More than are shown, since some hosts will have left.
    waiting = await _listed(Status.WAITING, 4 * LISTED)
    joinable = [
        one for one in waiting if one.room.host.id not in apart and _is_tended(one.room, now)
    ]
    return Lobby(
        open=_cards(joinable[:LISTED], user),
        playing=_cards(await _listed(Status.PLAYING, LISTED), user),
    )


async def home(user: str) -> Home:
    apart = await kept_apart(user)
    named = RoomRow.opponent == user
    # Asked for apart, so that a flood of challenges cannot crowd out one's own games.
    challenges = await store.find(named, RoomRow.status == Status.WAITING.value, latest=LISTED)
    seated = (RoomRow.host == user) | (named & (RoomRow.status == Status.PLAYING.value))
    own = await store.find(seated, store.UNFINISHED, latest=OWN_LISTED)
    if len(own) == OWN_LISTED:
        # Those left out have waited longest, so they may be the most pressing.
        own += await store.find(RoomRow.to_move == user)
    own = sorted(
        {record.room.id: record for record in own}.values(),
        key=lambda record: (record.to_move != user, record.due_at or math.inf),
    )
    return Home(
        _cards([record for record in challenges if record.room.host.id not in apart], user),
        _cards(own[:OWN_LISTED], user),
        await sought_by(user),
        await inbox.unread(user),
    )


async def _listed(status: Status, most: int) -> list[Record]:
    return await store.find(RoomRow.status == status.value, RoomRow.listed.eq(True), latest=most)


def _is_tended(room: Room, now: float) -> bool:
    left = room.seats[0].away_since
    return room.settings.pace is Pace.CORRESPONDENCE or left is None or now < left + CLAIM_AFTER


def _cards(records: list[Record], user: str | None) -> tuple[Card, ...]:
    return tuple(_card(record, user) for record in records)


def _card(record: Record, user: str | None) -> Card:
    room = record.room
    return Card(
        room.id,
        room.settings,
        room.status,
        room.seats,
        room.invited,
        len(room.moves),
        room.watching,
        room.moves,
        record.due_at,
        my_move=user is not None and record.to_move == user,
    )
