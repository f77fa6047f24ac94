from typing import Any

from backend.cluster.feature import Feature, PersonalData
from backend.cluster.node import Write
from backend.relations import ignoring, routes, strangers
from backend.relations.tables import IgnoringRow, NoStrangersRow
from backend.wire.chat import Strangers

_TABLES = (IgnoringRow, NoStrangersRow)


async def _export(person: str) -> dict[str, Any]:
    return {
        "ignored": await ignoring.ignored_by(person),
        "strangers": Strangers(await strangers.are_allowed(person)),
    }


async def _erase(write: Write, person: str) -> None:
    await ignoring.erase(write, person)
    await strangers.erase(person)


RELATIONS = Feature(
    routers=[routes.router], personal_data=PersonalData(_TABLES, _TABLES, _export, _erase)
)
