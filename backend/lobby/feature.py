from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, LostSockets, On, PersonalData
from backend.cluster.node import Node
from backend.lobby import home_updates, pairing, presence, routes
from backend.lobby.tables import PresenceRow, SeekRow
from backend.rooms.hooks import PlainMovesPlayed, RoomChanged
from backend.wire.lobby import Paired


async def _forget_sockets(node: Node, lost: LostSockets) -> None:
    await pairing.forget_sockets(node, lost)
    await presence.forget_sockets(node, lost)


LOBBY = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RoomChanged, home_updates.after_change),
        On(RoomChanged, pairing.announce_room),
        On(PlainMovesPlayed, home_updates.after_plain_moves),
        On(PersonDeactivated, pairing.cancel_seek),
    ],
    jobs={pairing.pair_seekers: 0.25},
    bus_messages=[Paired, home_updates.Progressed],
    forget_sockets=_forget_sockets,
    personal_data=PersonalData(erased=[SeekRow, PresenceRow], erase=presence.erase),
)
