from litestar import Router, get, post
from litestar.params import FromPath
from msgspec.structs import replace

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.lobby import lists, pairing
from backend.lobby.feed import LobbyFeed
from backend.wire.lobby import Lobby
from backend.wire.rooms import RoomId


@get("/api/lobby")
async def get_lobby(request: ApiRequest) -> Lobby:
    me = await request.anyone()
    lobby = await lists.lobby(me.id if me else None, request.node.now())
    return replace(lobby, counts=await request.node.local(LobbyFeed).counts())


@post("/api/lobby/{game:str}/accept", status_code=200)
async def accept_game(request: ApiRequest, game: FromPath[str]) -> RoomId:
    me = await request.me(Limit.ACTIONS)
    return RoomId(await request.node.write(pairing.accept, game, me))


router = Router(
    "/",
    tags=["lobby"],
    route_handlers=[get_lobby, accept_game],
)
