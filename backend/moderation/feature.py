from typing import Any

from backend.accounts.hooks import PersonDeactivated
from backend.cluster.feature import Feature, On, PersonalData
from backend.moderation import log, maintenance, moderators, reports, routes, sanctions
from backend.moderation.tables import LogRow, ReportRow
from backend.puzzles.hooks import PuzzleModerated
from backend.tournaments.hooks import TournamentTakenDown


async def _export(person: str) -> dict[str, Any]:
    return {"reports": await reports.made_by(person)} | await log.export(person)


MODERATION = Feature(
    routers=[routes.router],
    subscriptions=[
        On(PersonDeactivated, reports.dismiss_about_person),
        On(PuzzleModerated, reports.dismiss_about_puzzle),
        On(PuzzleModerated, moderators.log_puzzle),
        On(TournamentTakenDown, moderators.log_tournament),
    ],
    jobs={
        sanctions.end_timed_bans: 2,
        maintenance.read_banner: maintenance.READ_EVERY,
        log.forget_old_entries: 3600,
    },
    # Reports about them are dismissed. Those that they made still wait for a moderator.
    personal_data=PersonalData(
        exported=[ReportRow, LogRow],
        anonymised=[ReportRow, LogRow],
        export=_export,
        erase=sanctions.erase,
    ),
)
