from litestar import Router, get, post

from backend.calls import Call
from backend.quests import progress
from backend.rate_limits import Limit
from backend.wire.quests import Progress


@get("/")
async def get_progress(request: Call) -> Progress:
    return await progress.progress_of((await request.me()).id)


@post("/", status_code=200)
async def add_progress(request: Call, data: Progress) -> Progress:
    me = await request.me(Limit.QUESTS)
    return await request.node.write(progress.add, me.id, data)


router = Router("/api/me/quests", tags=["quests"], route_handlers=[get_progress, add_progress])
