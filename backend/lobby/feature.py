from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, Jobs, LostSockets, On, PersonalData
from backend.cluster.node import Node
from backend.lobby import (
    counts,
    feed,
    home_updates,
    listings,
    pairing,
    presence,
    routes,
    seeks,
    viewer,
)
from backend.lobby.hooks import PresenceChanged
from backend.lobby.tables import ListingRow, PresenceRow, SeekRow
from backend.relations.hooks import RelationChanged
from backend.rooms.hooks import GameStarted, PlainMovesPlayed, RoomChanged
from backend.wire.lobby import Paired


@asynccontextmanager
async def _serving_lobby(node: Node, _site: Path) -> AsyncIterator[Jobs]:
    await listings.catch_up(node)
    yield {
        pairing.pair_seekers: 0.25,
        feed.push_lobby: feed.LOOK_EVERY,
        feed.count_people: feed.COUNT_EVERY,
        seeks.forget_abandoned: 2,
    }


async def _forget_sockets(node: Node, lost: LostSockets) -> None:
    for part in (seeks, presence, counts):
        await part.forget_sockets(node, lost)


LOBBY = Feature(
    routers=[routes.router],
    subscriptions=[
        On(GameStarted, seeks.after_game_start),
        On(RoomChanged, home_updates.after_change),
        On(RoomChanged, listings.after_change),
        On(RoomChanged, seeks.announce_room),
        On(PlainMovesPlayed, home_updates.after_plain_moves),
        On(PersonDeactivated, seeks.after_deactivation),
        On(PresenceChanged, seeks.after_presence),
        On(RelationChanged, viewer.after_block),
    ],
    service=_serving_lobby,
    bus_messages=[Paired, home_updates.Progressed],
    forget_sockets=_forget_sockets,
    # Seeks and listings end when the person is deactivated.
    personal_data=PersonalData(erased=[SeekRow, PresenceRow, ListingRow], erase=presence.erase),
)
