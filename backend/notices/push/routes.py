from litestar import Router, delete, get, post
from litestar.params import FromQuery

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.notices.push import keys, subscriptions
from backend.wire.push import PushKey, PushState, Subscription


@get("/key")
async def get_key() -> PushKey:
    return PushKey((await keys.stored()).server_key)


@get("/subscriptions")
async def get_push_state(request: ApiRequest) -> PushState:
    await request.me()
    return PushState(await subscriptions.is_subscribed(request.token))


@post("/subscriptions", status_code=204)
async def subscribe(
    request: ApiRequest, data: Subscription, lang: FromQuery[str | None] = None
) -> None:
    await request.me(Limit.NOTICES)
    hosts = request.node.settings.push_hosts
    await request.node.write(subscriptions.subscribe, request.token, data, lang, hosts)


@delete("/subscriptions")
async def unsubscribe(request: ApiRequest) -> None:
    await request.me(Limit.NOTICES)
    await request.node.write(subscriptions.unsubscribe, request.token)


router = Router(
    "/api/push", tags=["push"], route_handlers=[get_key, get_push_state, subscribe, unsubscribe]
)
