from typing import Any

from backend.cluster.feature import Feature, PersonalData
from backend.relations import ignoring, routes
from backend.relations.tables import IgnoringRow


async def _export(person: str) -> dict[str, Any]:
    return {"ignored": await ignoring.ignored_by(person)}


RELATIONS = Feature(
    routers=[routes.router],
    personal_data=PersonalData([IgnoringRow], [IgnoringRow], _export, ignoring.erase),
)
