from backend.accounts.hooks import PersonDeactivated, PersonMuted
from backend.cluster.feature import Feature, On, PersonalData
from backend.relations.hooks import RelationChanged
from backend.rooms.hooks import RoomChanged
from backend.rooms.voice import callers, calling
from backend.rooms.voice.roster import RoomCall
from backend.rooms.voice.tables import CallerRow
from backend.wire.voice import Signal

VOICE = Feature(
    subscriptions=[
        On(RoomChanged, callers.follow_roster),
        On(RelationChanged, calling.apply_block),
        On(PersonDeactivated, calling.hang_up),
        On(PersonMuted, calling.hang_up),
    ],
    bus_messages=[RoomCall, Signal],
    # Hanging up deletes them.
    personal_data=PersonalData(erased=[CallerRow]),
)
