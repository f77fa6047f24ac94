from litestar import Router, get, post

from backend.accounts import authentication
from backend.cluster import backlog
from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.privacy import personal_data
from backend.wire.accounts import Confirmation, Credentials
from backend.wire.export import Export


@get("/me/export")
async def export(request: ApiRequest) -> Export:
    me = await request.me(Limit.EXPORTS, even_if_banned=True)
    return await personal_data.export(request.node, me.id)


@post("/me/deletion", status_code=204)
async def delete_me(request: ApiRequest, data: Confirmation) -> None:
    me = await request.me(even_if_banned=True)
    if not me.guest:
        await authentication.prove(
            request.node, request.address, Credentials(me.name, data.password), request.token
        )
    await request.node.write(personal_data.erase, me.id)
    await backlog.wait_for(request.node, me.id)


router = Router("/api", tags=["accounts"], route_handlers=[export, delete_me])
