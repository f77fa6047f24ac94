from litestar import Router, delete, get, post, put
from litestar.params import FromPath

from backend.accounts.tables import PersonRow
from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.moderation import bans, reports
from backend.wire.accounts import Person
from backend.wire.moderation import NewReport, Report


@post("/reports", status_code=204)
async def file_report(request: ApiRequest, data: NewReport) -> None:
    me = await request.me(Limit.REPORTS)
    await request.node.write(reports.file_report, me.id, data)


@get("/reports")
async def list_reports(request: ApiRequest) -> list[Report]:
    await request.moderator()
    return await reports.waiting()


@delete("/reports/{report:str}")
async def dismiss_report(request: ApiRequest, report: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(reports.dismiss, report)


@get("/bans")
async def list_bans(request: ApiRequest) -> list[Person]:
    await request.moderator()
    return await bans.everyone_who_is(PersonRow.banned)


@put("/bans/{user:str}", status_code=204)
async def ban(request: ApiRequest, user: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(bans.ban, user)


@delete("/bans/{user:str}")
async def lift_ban(request: ApiRequest, user: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(bans.lift_ban, user)


router = Router(
    "/api",
    tags=["moderation"],
    route_handlers=[
        file_report,
        list_reports,
        dismiss_report,
        list_bans,
        ban,
        lift_ban,
    ],
)
