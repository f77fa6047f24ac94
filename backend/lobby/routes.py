from litestar import Router, get, websocket

from backend.http.request import ApiRequest
from backend.http.sockets import Socket
from backend.lobby import lists
from backend.lobby.socket import HomeSocketHandler
from backend.wire.lobby import Lobby


@get("/api/lobby")
async def get_lobby(request: ApiRequest) -> Lobby:
    me = await request.anyone()
    return await lists.lobby(me.id if me else None, request.node.now())


@websocket("/ws/me")
async def home_socket(socket: Socket) -> None:
    await HomeSocketHandler(socket).run()


router = Router("/", tags=["lobby"], route_handlers=[get_lobby, home_socket])
