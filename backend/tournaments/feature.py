from typing import Any

from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.feature import Feature, On, PersonalData
from backend.rooms.hooks import GameFinished
from backend.tournaments import (
    audience,
    director,
    lists,
    occupants,
    recurring,
    results,
    routes,
    snapshots,
)
from backend.tournaments.tables import EntryRow, PairingRow, TournamentRow

_TABLES = [TournamentRow, EntryRow, PairingRow]


async def _export(person: str) -> dict[str, Any]:
    return {"tournaments": await lists.data_of(person)}


TOURNAMENTS = Feature(
    routers=[routes.router],
    subscriptions=[
        On(GameFinished, results.count_game),
        On(PersonDeactivated, occupants.take_out),
        On(PersonRenamed, occupants.rename),
    ],
    jobs={
        director.direct_tournaments: 1,
        director.forget_unplayed: 3600,
        audience.tell_viewers: audience.POLLS_EVERY,
        snapshots.forget_idle: 60,
    },
    chores=[occupants.RENAME],
    service=recurring.scheduling,
    # Like finished games, results stay for the sake of the other players, with no name.
    personal_data=PersonalData(exported=_TABLES, anonymised=_TABLES, export=_export),
)
