from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.feature import Feature, Job, Jobs, On, PersonalData
from backend.cluster.node import Node
from backend.database.current import DB
from backend.relations.hooks import RelationChanged, StrangersChanged
from backend.rooms import chat, deadlines, hosting, occupants, routes, strangers, visits
from backend.rooms.hooks import GameStarted
from backend.rooms.pause_announcer import PauseAnnouncer
from backend.rooms.poller import RoomPoller
from backend.rooms.tables import MessageRow, RoomRow, VisitRow
from backend.rooms.topics import Reached
from backend.wire.chat import Said
from backend.wire.events import Moved, Updated


@asynccontextmanager
async def _watching_rooms(node: Node, _site: Path) -> AsyncIterator[Jobs]:
    jobs: dict[Job, float] = {PauseAnnouncer(node.now()).announce_pauses: 0.5}
    if DB.shared:
        jobs[RoomPoller().watch_rooms] = 0.5
    yield jobs


async def _export(person: str) -> dict[str, Any]:
    return {"chat": await chat.written_by(person)}


ROOMS = Feature(
    routers=[routes.router],
    subscriptions=[
        On(PersonDeactivated, occupants.end_games),
        On(PersonRenamed, occupants.rename),
        On(RelationChanged, hosting.close_chat_on_block),
        On(StrangersChanged, strangers.after_change),
        On(GameStarted, strangers.at_game_start),
    ],
    jobs={deadlines.meet_deadlines: 0.2, deadlines.forget_events: 60},
    chores=[occupants.GIVE_UP, occupants.RENAME, chat.ERASE],
    service=_watching_rooms,
    bus_messages=[Moved, Said, Updated, Reached],
    forget_sockets=visits.forget_sockets,
    personal_data=PersonalData(
        exported=[MessageRow],
        # A visit ends with its socket, which the end of the session closes.
        erased=[MessageRow, VisitRow],
        anonymised=[RoomRow],
        export=_export,
        erase=chat.erase,
    ),
)
