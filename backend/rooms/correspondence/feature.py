from typing import Any

from backend.cluster.feature import Feature, On, PersonalData
from backend.rooms.correspondence import plans, routes, vacation_days, vacations
from backend.rooms.correspondence.tables import PlanRow, VacationRow
from backend.rooms.hooks import RoomChanged, RoomChanging


async def _export(person: str) -> dict[str, Any]:
    return {"plans": await plans.made_by(person), "vacations": await vacation_days.taken_by(person)}


CORRESPONDENCE = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RoomChanging, vacations.pause_clocks),
        On(RoomChanged, plans.discard_outdated),
    ],
    # Conditional moves go when their games end.
    personal_data=PersonalData(
        [PlanRow, VacationRow], [PlanRow, VacationRow], _export, vacation_days.erase
    ),
)
