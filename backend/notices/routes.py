from litestar import Router, delete, get, post, put

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.notices import daily, inbox, preferences
from backend.wire.notices import Notice, NoticePreferences, Read


@get("/")
async def list_notices(request: ApiRequest) -> list[Notice]:
    return await inbox.notices_of((await request.me()).id, inbox.SHOWN)


@post("/read", status_code=204)
async def mark_read(request: ApiRequest, data: Read) -> None:
    me = await request.me(Limit.NOTICES)
    await request.node.write(inbox.mark_read, me.id, data.until)


@delete("/daily")
async def dismiss_daily(request: ApiRequest) -> None:
    me = await request.me(Limit.NOTICES)
    await request.node.write(daily.dismiss, me.id)


@get("/preferences")
async def get_preferences(request: ApiRequest) -> NoticePreferences:
    return await preferences.preferences_of((await request.me()).id)


@put("/preferences", status_code=204)
async def set_preferences(request: ApiRequest, data: NoticePreferences) -> None:
    me = await request.me(Limit.NOTICES)
    await request.node.write(preferences.save, me.id, data)


router = Router(
    "/api/me/notices",
    tags=["notices"],
    route_handlers=[list_notices, mark_read, dismiss_daily, get_preferences, set_preferences],
)
