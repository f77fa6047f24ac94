from litestar import Router, get, websocket

from backend.calls import Call
from backend.lobby import lists
from backend.lobby.socket import HomeConversation
from backend.sockets import Socket
from backend.wire.lobby import Lobby


@get("/api/lobby")
async def get_lobby(request: Call) -> Lobby:
    me = await request.anyone()
    return await lists.lobby(me.id if me else None, request.node.now())


@websocket("/ws/me")
async def home_socket(socket: Socket) -> None:
    await HomeConversation(socket).run()


router = Router("/", tags=["lobby"], route_handlers=[get_lobby, home_socket])
