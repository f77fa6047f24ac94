from litestar import Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from backend.accounts.tables import PersonRow
from backend.cluster import backlog
from backend.cluster.rate_limits import Limit
from backend.errors import require
from backend.http.request import ApiRequest
from backend.moderation import evidence, log, maintenance, records, reports, sanctions
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.maintenance import Announcement, Maintenance
from backend.wire.moderation import NewReport, Report
from backend.wire.profiles import FinishedGame
from backend.wire.sanctions import (
    BANS_LISTED_MAX,
    CodeRequest,
    Found,
    Grounds,
    IssuedCode,
    LogPage,
    NewBan,
    NewMute,
    NewName,
    PersonRecord,
    Seen,
    Standing,
)


@post("/reports", status_code=204)
async def file_report(request: ApiRequest, data: NewReport) -> None:
    me = await request.me(Limit.REPORTS)
    await request.node.write(reports.file_report, me.id, data)


@get("/me/opponents/{user:str}/games")
async def list_games_with(request: ApiRequest, user: FromPath[str]) -> list[FinishedGame]:
    me = await request.me(Limit.ACTIONS)
    return await evidence.games_between(me.id, user)


@get("/me/standing")
async def get_standing(request: ApiRequest) -> Standing:
    me = await request.me(even_if_banned=True)
    return await records.standing_of(me.id, request.node.now())


@post("/me/standing/seen", status_code=204)
async def mark_seen(request: ApiRequest, data: Seen) -> None:
    me = await request.me(Limit.ACTIONS, even_if_banned=True)
    await request.node.write(log.mark_seen, me.id, data.ids)


@get("/reports")
async def list_reports(request: ApiRequest) -> list[Report]:
    await request.moderator()
    return await reports.waiting()


@get("/reports/{report:str}")
async def get_report(request: ApiRequest, report: FromPath[str]) -> Report:
    await request.moderator()
    return await reports.with_id(report)


@delete("/reports/{report:str}")
async def dismiss_report(
    request: ApiRequest, report: FromPath[str], note: FromQuery[str] = ""
) -> None:
    me = await request.moderator()
    await request.node.write(reports.dismiss, me.id, report, note)


@get("/moderation/people")
async def find_people(request: ApiRequest, q: FromQuery[str]) -> list[Found]:
    await request.moderator()
    return await records.find(q)


@get("/moderation/people/{user:str}")
async def get_record(request: ApiRequest, user: FromPath[str]) -> PersonRecord:
    await request.moderator()
    return await records.record_of(user, request.node.now())


@get("/moderation/log")
async def get_log(
    request: ApiRequest, user: FromQuery[str | None] = None, before: FromQuery[str | None] = None
) -> LogPage:
    await request.moderator()
    return await log.page(user, before)


@post("/warnings/{user:str}", status_code=204)
async def warn(request: ApiRequest, user: FromPath[str], data: Grounds) -> None:
    me = await request.moderator()
    await request.node.write(sanctions.warn, me.id, user, data)


@delete("/warnings/{user:str}")
async def lift_warning(request: ApiRequest, user: FromPath[str], note: FromQuery[str] = "") -> None:
    me = await request.moderator()
    await request.node.write(sanctions.lift_warning, me.id, user, note)


@put("/mutes/{user:str}", status_code=204)
async def mute(request: ApiRequest, user: FromPath[str], data: NewMute) -> None:
    me = await request.moderator()
    await request.node.write(sanctions.mute, me.id, user, data)


@delete("/mutes/{user:str}")
async def lift_mute(request: ApiRequest, user: FromPath[str], note: FromQuery[str] = "") -> None:
    me = await request.moderator()
    await request.node.write(sanctions.lift_mute, me.id, user, note)


@put("/renames/{user:str}", status_code=204)
async def rename(request: ApiRequest, user: FromPath[str], data: NewName) -> None:
    me = await request.moderator()
    await request.node.write(sanctions.rename, me.id, user, data)


@delete("/renames/{user:str}")
async def restore_name(request: ApiRequest, user: FromPath[str], note: FromQuery[str] = "") -> None:
    me = await request.moderator()
    await request.node.write(sanctions.restore_name, me.id, user, note)


@get("/bans")
async def list_bans(request: ApiRequest, limit: FromQuery[int | None] = None) -> list[Person]:
    await request.moderator()
    require(limit is None or 0 < limit <= BANS_LISTED_MAX, ErrorCode.MALFORMED)
    return await records.everyone_who_is(PersonRow.banned, limit)


@put("/bans/{user:str}", status_code=204)
async def ban(request: ApiRequest, user: FromPath[str], data: NewBan | None = None) -> None:
    me = await request.moderator()
    await request.node.write(sanctions.ban, me.id, user, data or NewBan())
    await backlog.wait_for(request.node, user)


@delete("/bans/{user:str}")
async def lift_ban(request: ApiRequest, user: FromPath[str], note: FromQuery[str] = "") -> None:
    me = await request.moderator()
    await request.node.write(sanctions.lift_ban, me.id, user, note)


@post("/recovery-codes/{user:str}")
async def issue_code(request: ApiRequest, user: FromPath[str], data: CodeRequest) -> IssuedCode:
    me = await request.moderator()
    return await request.node.write(sanctions.issue_code, me.id, user, data.note)


@get("/maintenance")
async def get_maintenance(request: ApiRequest) -> Announcement:
    return request.node.local(maintenance.Banner).announcement


@put("/maintenance", status_code=204)
async def set_maintenance(request: ApiRequest, data: Maintenance) -> None:
    me = await request.moderator()
    await request.node.write(maintenance.announce, me.id, data)
    await maintenance.read_banner(request.node)


@delete("/maintenance")
async def clear_maintenance(request: ApiRequest, note: FromQuery[str] = "") -> None:
    me = await request.moderator()
    await request.node.write(maintenance.clear, me.id, note)
    await maintenance.read_banner(request.node)


router = Router(
    "/api",
    tags=["moderation"],
    route_handlers=[
        file_report,
        list_games_with,
        get_standing,
        mark_seen,
        list_reports,
        get_report,
        dismiss_report,
        find_people,
        get_record,
        get_log,
        warn,
        lift_warning,
        mute,
        lift_mute,
        rename,
        restore_name,
        list_bans,
        ban,
        lift_ban,
        issue_code,
        get_maintenance,
        set_maintenance,
        clear_maintenance,
    ],
)
