from litestar import Router, delete, get, post, put
from litestar.params import FromPath

from backend.accounts.tables import PersonRow
from backend.calls import Call
from backend.moderation import bans, distances, ignoring, reports
from backend.rate_limits import Limit
from backend.wire.accounts import Person
from backend.wire.moderation import Ignore, Ignored, NewReport, Report


@get("/me/ignored")
async def list_ignored(request: Call) -> list[Ignored]:
    return list(await ignoring.ignored_by((await request.me()).id))


@put("/me/ignored/{user:str}", status_code=204)
async def ignore(request: Call, user: FromPath[str], data: Ignore) -> None:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(distances.keep, me.id, user, data.distance)


@delete("/me/ignored/{user:str}")
async def stop_ignoring(request: Call, user: FromPath[str]) -> None:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(distances.keep, me.id, user, None)


@post("/reports", status_code=204)
async def file_report(request: Call, data: NewReport) -> None:
    me = await request.me(Limit.REPORTS)
    await request.node.write(reports.file_report, me.id, data)


@get("/reports")
async def list_reports(request: Call) -> list[Report]:
    await request.moderator()
    return await reports.waiting()


@delete("/reports/{report:str}")
async def dismiss_report(request: Call, report: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(reports.dismiss, report)


@get("/bans")
async def list_bans(request: Call) -> list[Person]:
    await request.moderator()
    return await bans.everyone_who_is(PersonRow.banned)


@put("/bans/{user:str}", status_code=204)
async def ban(request: Call, user: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(bans.ban, user)


@delete("/bans/{user:str}")
async def lift_ban(request: Call, user: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(bans.lift_ban, user)


router = Router(
    "/api",
    tags=["moderation"],
    route_handlers=[
        list_ignored,
        ignore,
        stop_ignoring,
        file_report,
        list_reports,
        dismiss_report,
        list_bans,
        ban,
        lift_ban,
    ],
)
