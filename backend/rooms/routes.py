from litestar import Router, get, post
from litestar.params import FromPath

from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http.request import COUNTED_APART, ApiRequest
from backend.rooms import refunds, starting, store, turns, viewing
from backend.wire.accounts import Me
from backend.wire.events import State
from backend.wire.rooms import Act, Move, NewRoom, RoomCode, RoomId


async def _player(request: ApiRequest) -> Me:
    """Counted alone, so that nobody else can keep them from moving."""
    try:
        me = await request.me()
    except RefusedError:
        await request.node.limits.spend_as(Limit.REQUESTS, None, request.address)
        raise
    await request.node.limits.spend(Limit.MOVES, me.id)
    return me


@post("/api/rooms")
async def open_room(request: ApiRequest, data: NewRoom) -> RoomId:
    me = await request.me(Limit.ROOMS)
    return RoomId(await request.node.write(starting.open_room, me, data))


@post("/api/codes", status_code=200)
async def find_room(request: ApiRequest, data: RoomCode) -> RoomId:
    await request.count(Limit.CODES)
    return RoomId(await starting.room_with_code(data.code))


@get("/api/rooms/{room:str}")
async def get_room(request: ApiRequest, room: FromPath[str]) -> State:
    me = await request.anyone()
    now = request.node.now()
    (record,) = await refunds.refunded([await store.load(room)], now, request.node.id)
    return await viewing.state_of(record, me.id if me else None, now)


@post("/api/rooms/{room:str}/join", status_code=200)
async def join(request: ApiRequest, room: FromPath[str]) -> State:
    me = await request.me(Limit.ACTIONS)
    record = await request.node.write(starting.join, room, me)
    return await viewing.state_of(record, me.id, request.node.now())


@post("/api/rooms/{room:str}/moves", status_code=200, opt=COUNTED_APART)
async def move(request: ApiRequest, room: FromPath[str], data: Move) -> State:
    me = await _player(request)
    record = await turns.move(request.node, room, me.id, data)
    return await viewing.state_of(record, me.id, request.node.now())


@post("/api/rooms/{room:str}/actions", status_code=200, opt=COUNTED_APART)
async def act(request: ApiRequest, room: FromPath[str], data: Act) -> State:
    me = await _player(request)
    record = await turns.act(request.node, room, me.id, data)
    return await viewing.state_of(record, me.id, request.node.now())


router = Router(
    "/",
    tags=["rooms"],
    route_handlers=[open_room, find_room, get_room, join, move, act],
)
