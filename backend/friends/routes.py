from litestar import Router, delete, get, put
from litestar.params import FromPath, FromQuery

from backend.cluster.rate_limits import Limit
from backend.friends import activity, following, privacy, search
from backend.http.request import ApiRequest
from backend.wire.accounts import Person
from backend.wire.friends import Friend, Privacy


@get("/api/users")
async def find_users(request: ApiRequest, q: FromQuery[str] = "") -> list[Person]:
    me = await request.anyone(Limit.SEARCHES)
    return await search.find(q, me.id if me else None)


@get("/api/me/following")
async def list_following(request: ApiRequest) -> list[Friend]:
    return await activity.friends_of((await request.me()).id, request.node.now())


@put("/api/me/following/{user:str}", status_code=204)
async def follow(request: ApiRequest, user: FromPath[str]) -> None:
    me = await request.me(Limit.FOLLOWS)
    await request.node.write(following.follow, me.id, user)


@delete("/api/me/following/{user:str}")
async def unfollow(request: ApiRequest, user: FromPath[str]) -> None:
    me = await request.me(Limit.FOLLOWS)
    await request.node.write(following.unfollow, me.id, user)


@get("/api/me/privacy")
async def get_privacy(request: ApiRequest) -> Privacy:
    return await privacy.privacy_of((await request.me()).id)


@put("/api/me/privacy", status_code=204)
async def set_privacy(request: ApiRequest, data: Privacy) -> None:
    me = await request.me(Limit.FOLLOWS)
    await request.node.write(privacy.save, me.id, data)


router = Router(
    "/",
    tags=["friends"],
    route_handlers=[
        find_users,
        list_following,
        follow,
        unfollow,
        get_privacy,
        set_privacy,
    ],
)
