"""The site's lists and files. The regular's own past grows with the site's."""

from datetime import UTC, datetime

from backend.bench.growth.past import REGULAR
from backend.bench.growth.scenes.playing import share
from backend.bench.growth.session import Session, User
from backend.wire.clocks import Pace
from backend.wire.puzzles import Order
from puzzles.puzzle import Theme


async def lists(session: Session) -> None:
    call, regular = session.call, User(REGULAR, REGULAR, token=REGULAR)
    await call(User(), "GET /api/lobby")
    await call(regular, "GET /api/lobby", note="with a token")
    for pace in Pace:
        await call(User(), f"GET /api/leaderboard?pace={pace.value}", note=pace.value)
    for order in Order:
        page = f"GET /api/puzzles?order={order.value}"
        await call(User(), page, note=order.value)
        await call(regular, f"{page}&theme={Theme.FIVE.value}", note=f"{order.value} of a theme")
        await call(User(), f"{page}&theme={Theme.FOUR_FOUR.value}", note=f"{order.value} of none")
    await call(User(), "GET /api/explorer?moves=c1")
    page = await call(User(), f"GET /api/games?user={REGULAR}")
    await call(User(), f"GET /api/games?user={REGULAR}&before={page['next'] or ''}", note="page 2")
    await call(User(), f"GET /api/users/{REGULAR}")
    await call(regular, "GET /api/me/opponents")
    await call(regular, "GET /api/me/history", note="a regular's first page")
    await session.open(regular, "/ws/me", "a regular")


async def files(session: Session) -> None:
    for path in ("", "sw.js", "server.json", "robots.txt", "sitemap.xml"):
        await session.call(User(), f"GET /{path}")
    for path in ("health", "openapi.json"):
        await session.call(User(), f"GET /api/{path}")
    await share(session, "daily", str(datetime.fromtimestamp(session.node.now(), UTC).date()))
