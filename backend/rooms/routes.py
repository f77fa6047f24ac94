from litestar import Router, get, post, websocket
from litestar.params import FromPath

from backend.calls import Call
from backend.rate_limits import Limit
from backend.rooms import membership, refunds, store, turns, viewing
from backend.rooms.socket import RoomConversation
from backend.sockets import Socket
from backend.wire.events import State
from backend.wire.rooms import Act, Move, NewRoom, RoomCode, RoomId


@post("/api/rooms")
async def open_room(request: Call, data: NewRoom) -> RoomId:
    me = await request.me(Limit.ROOMS)
    await request.node.limits.spend(Limit.ROOMS_AT_ADDRESS, request.address)
    return RoomId(await request.node.write(membership.open_room, me, data))


@post("/api/codes", status_code=200)
async def find_room(request: Call, data: RoomCode) -> RoomId:
    await request.node.limits.spend(Limit.CODES, request.address)
    return RoomId(await membership.room_with_code(data.code))


@get("/api/rooms/{room:str}")
async def get_room(request: Call, room: FromPath[str]) -> State:
    me = await request.anyone()
    now = request.node.now()
    (record,) = await refunds.refunded([await store.load(room)], now, request.node.id)
    return await viewing.look(record, me.id if me else None, now)


@post("/api/rooms/{room:str}/join", status_code=200)
async def join(request: Call, room: FromPath[str]) -> State:
    me = await request.me(Limit.ACTIONS)
    record = await request.node.write(membership.join, room, me)
    return await viewing.look(record, me.id, request.node.now())


@post("/api/rooms/{room:str}/moves", status_code=200)
async def move(request: Call, room: FromPath[str], data: Move) -> State:
    me = await request.me()
    record = await turns.move(request.node, room, me.id, data)
    return await viewing.look(record, me.id, request.node.now())


@post("/api/rooms/{room:str}/actions", status_code=200)
async def act(request: Call, room: FromPath[str], data: Act) -> State:
    me = await request.me()
    record = await turns.act(request.node, room, me.id, data)
    return await viewing.look(record, me.id, request.node.now())


@websocket("/ws/rooms/{room:str}")
async def room_socket(socket: Socket, room: FromPath[str]) -> None:
    await RoomConversation(socket, room).run()


router = Router(
    "/",
    tags=["rooms"],
    route_handlers=[open_room, find_room, get_room, join, move, act, room_socket],
)
