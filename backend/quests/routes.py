from litestar import Router, get, post

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.quests.progress import PRACTICE, QUESTS
from backend.wire.practice import Practice
from backend.wire.quests import Progress


@get("/quests")
async def get_progress(request: ApiRequest) -> Progress:
    return await QUESTS.of((await request.me()).id)


@post("/quests", status_code=200)
async def add_progress(request: ApiRequest, data: Progress) -> Progress:
    me = await request.me(Limit.QUESTS)
    return await request.node.write(QUESTS.add, me.id, data)


@get("/practice")
async def get_practice(request: ApiRequest) -> Practice:
    return await PRACTICE.of((await request.me()).id)


# The whole may be tens of kilobytes, which is too much to send back after every puzzle.
@post("/practice", status_code=204)
async def add_practice(request: ApiRequest, data: Practice) -> None:
    me = await request.me(Limit.PRACTICE)
    await request.node.write(PRACTICE.add, me.id, data)


router = Router(
    "/api/me",
    tags=["quests"],
    route_handlers=[get_progress, add_progress, get_practice, add_practice],
)
