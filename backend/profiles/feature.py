from typing import Any

from backend.accounts import people
from backend.accounts.tables import PersonRow
from backend.cluster.feature import Feature, PersonalData
from backend.games.tables import RatingRow
from backend.profiles import routes
from backend.profiles.profile import profile_of


async def _export(person: str) -> dict[str, Any]:
    return {"profile": await profile_of(await people.with_id(person))}


PROFILES = Feature(
    routers=[routes.router],
    personal_data=PersonalData(exported=[PersonRow, RatingRow], export=_export),
)
