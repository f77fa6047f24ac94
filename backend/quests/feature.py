from typing import Any

from backend.cluster.feature import Feature, PersonalData
from backend.cluster.node import Write
from backend.quests import progress, routes
from backend.quests.tables import PracticeRow, ProgressRow

_TABLES = [ProgressRow, PracticeRow]


async def _export(person: str) -> dict[str, Any]:
    return {
        "quests": await progress.QUESTS.of(person),
        "practice": await progress.PRACTICE.of(person),
    }


async def _erase(_: Write, person: str) -> None:
    await progress.QUESTS.erase(person)
    await progress.PRACTICE.erase(person)


QUESTS = Feature(
    routers=[routes.router], personal_data=PersonalData(_TABLES, _TABLES, _export, _erase)
)
