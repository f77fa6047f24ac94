from typing import Any

from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, On, PersonalData
from backend.moderation import reports, routes
from backend.moderation.tables import ReportRow
from backend.puzzles.hooks import PuzzleModerated


async def _export(person: str) -> dict[str, Any]:
    return {"reports": await reports.made_by(person)}


MODERATION = Feature(
    routers=[routes.router],
    subscriptions=[
        On(PersonDeactivated, reports.dismiss_about_person),
        On(PuzzleModerated, reports.dismiss_about_puzzle),
    ],
    # Reports about them are dismissed. Those that they made still wait for a moderator.
    personal_data=PersonalData(exported=[ReportRow], anonymised=[ReportRow], export=_export),
)
