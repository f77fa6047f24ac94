from litestar import Router, delete, get, put
from litestar.params import FromPath

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.relations import ignoring, strangers
from backend.wire.chat import Strangers
from backend.wire.moderation import Ignore, Ignored


@get("/me/ignored")
async def list_ignored(request: ApiRequest) -> list[Ignored]:
    return list(await ignoring.ignored_by((await request.me()).id))


@put("/me/ignored/{user:str}", status_code=204)
async def ignore(request: ApiRequest, user: FromPath[str], data: Ignore) -> None:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(ignoring.set_distance, me.id, user, data.distance)


@delete("/me/ignored/{user:str}")
async def stop_ignoring(request: ApiRequest, user: FromPath[str]) -> None:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(ignoring.set_distance, me.id, user, None)


@get("/me/strangers")
async def get_strangers(request: ApiRequest) -> Strangers:
    return Strangers(await strangers.are_allowed((await request.me()).id))


@put("/me/strangers", status_code=204)
async def set_strangers(request: ApiRequest, data: Strangers) -> None:
    me = await request.me(Limit.FOLLOWS)
    await request.node.write(strangers.set_allowed, me.id, data.allowed)


router = Router(
    "/api",
    tags=["moderation"],
    route_handlers=[list_ignored, ignore, stop_ignoring, get_strangers, set_strangers],
)
