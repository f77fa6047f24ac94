from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, On, PersonalData
from backend.lobby import home_updates, pairing, routes
from backend.lobby.tables import SeekRow
from backend.rooms.hooks import PlainMovesPlayed, RoomChanged
from backend.wire.lobby import Paired

LOBBY = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RoomChanged, home_updates.after_change),
        On(PlainMovesPlayed, home_updates.after_plain_moves),
        On(PersonDeactivated, pairing.cancel_seek),
    ],
    jobs={pairing.pair_seekers: 0.25},
    bus_messages=[Paired, home_updates.Progressed],
    forget_sockets=pairing.forget_sockets,
    personal_data=PersonalData(erased=[SeekRow]),
)
