"""The rooms that the lobby shows, and one person's own."""

from backend.lobby.pairing import sought_by
from backend.moderation.ignoring import kept_apart
from backend.rooms import store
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
    joinable = [room for room in waiting if room.host.id not in apart and _is_tended(room, now)]
    return Lobby(
        open=tuple(map(_card, joinable[:LISTED])),
        playing=tuple(map(_card, await _listed(Status.PLAYING, LISTED))),
    )


async def home(user: str) -> Home:
    apart = await kept_apart(user)
    named = RoomRow.opponent == user
    # Asked for apart, so that a flood of challenges cannot crowd out one's own games.
    challenges = await store.find(named, RoomRow.status == Status.WAITING.value, latest=LISTED)
    seated = (RoomRow.host == user) | (named & (RoomRow.status == Status.PLAYING.value))
    own = await store.find(seated, store.UNFINISHED, latest=OWN_LISTED)
    return Home(
        tuple(_card(record.room) for record in challenges if record.room.host.id not in apart),
        tuple(_card(record.room) for record in own),
        await sought_by(user),
    )


async def _listed(status: Status, most: int) -> list[Room]:
    records = await store.find(RoomRow.status == status.value, RoomRow.listed.eq(True), latest=most)
    return [record.room for record in records]


def _is_tended(room: Room, now: float) -> bool:
    left = room.seats[0].away_since
    return room.settings.pace is Pace.CORRESPONDENCE or left is None or now < left + CLAIM_AFTER


def _card(room: Room) -> Card:
    return Card(
        room.id,
        room.settings,
        room.status,
        room.seats,
        room.invited,
        len(room.moves),
        room.watching,
    )
