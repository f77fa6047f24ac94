from litestar import Router, delete, get, put
from litestar.params import FromPath

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.rooms.correspondence import conditional, vacation_days, vacations
from backend.wire.correspondence import Plan, Vacation


@get("/rooms/{room:str}/plan")
async def get_plan(request: ApiRequest, room: FromPath[str]) -> Plan:
    return await conditional.read(room, (await request.me()).id)


@put("/rooms/{room:str}/plan")
async def set_plan(request: ApiRequest, room: FromPath[str], data: Plan) -> Plan:
    me = await request.me(Limit.ACTIONS)
    return await request.node.write(conditional.set_plan, room, me.id, data)


@get("/me/vacation")
async def get_vacation(request: ApiRequest) -> Vacation:
    return await vacation_days.vacation_of((await request.me()).id, request.node.now())


@put("/me/vacation")
async def begin_vacation(request: ApiRequest) -> Vacation:
    me = await request.me(Limit.ACTIONS)
    return await request.node.write(vacations.begin, me.id)


@delete("/me/vacation", status_code=200)
async def end_vacation(request: ApiRequest) -> Vacation:
    me = await request.me(Limit.ACTIONS)
    return await request.node.write(vacations.end, me.id)


router = Router(
    "/api",
    tags=["correspondence"],
    route_handlers=[get_plan, set_plan, get_vacation, begin_vacation, end_vacation],
)
