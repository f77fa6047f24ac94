"""What people do on a site. A new route, socket message or job needs a line in one of these.

Each pass has people of its own, so it does the same work however often it is played. It should
leave some rows behind in each table, since the larger site is made of copies of them.
"""

from backend.bench.growth.scenes import community, people, playing, reading
from backend.bench.growth.session import Session, job_name

_SCENES = (
    people.accounts,
    people.friends,
    people.notices,
    people.progress,
    playing.live_game,
    playing.game_over_http,
    playing.correspondence,
    playing.finding_games,
    playing.flags,
    community.puzzles,
    community.tournaments,
    community.reports,
    community.sanctions,
    reading.lists,
    reading.files,
)


async def play_all(session: Session) -> None:
    for scene in _SCENES:
        await scene(session)
        await session.close_sockets()
    for job in session.jobs:
        await session.run_job(job_name(job))
