from litestar import Router, delete, get, post, put
from litestar.params import FromQuery

from backend.accounts import authentication, avatars, handovers, sessions
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http.request import COUNTED_APART, ApiRequest
from backend.wire.accounts import (
    AvatarChoice,
    Credentials,
    Handover,
    Me,
    NewGuest,
    PasswordChange,
    Recovery,
    SignedIn,
)


@post("/guests", opt=COUNTED_APART)
async def add_guest(request: ApiRequest, data: NewGuest) -> SignedIn:
    async with request.node.limits.unless_refused(Limit.GUESTS, request.address):
        return await request.node.write(authentication.add_guest, data.name)


@post("/accounts", opt=COUNTED_APART)
async def add_account(request: ApiRequest, data: Credentials) -> SignedIn:
    limits, caller = request.node.limits, await request.caller()
    if caller and caller.guest:
        await limits.spend_as(Limit.PASSWORDS, caller.id, request.address)
    else:
        await limits.spend_at(Limit.ACCOUNTS, request.address)
    return await authentication.add_account(request.node, request.address, data, request.token)


@post("/sessions", opt=COUNTED_APART)
async def sign_in(
    request: ApiRequest, data: Credentials, even_if_banned: FromQuery[bool] = False
) -> SignedIn:
    return await authentication.sign_in(
        request.node, request.address, data, even_if_banned=even_if_banned
    )


@delete("/sessions")
async def sign_out(request: ApiRequest) -> None:
    me = await request.me(even_if_banned=True)
    await request.node.write(sessions.end_token, me.id, request.token)


@post("/recoveries", opt=COUNTED_APART)
async def recover(
    request: ApiRequest, data: Recovery, even_if_banned: FromQuery[bool] = False
) -> SignedIn:
    return await authentication.recover(
        request.node, request.address, data, even_if_banned=even_if_banned
    )


@post("/me/handovers")
async def offer_handover(request: ApiRequest) -> Handover:
    await request.me(Limit.ACTIONS)
    return await request.node.write(handovers.offer, request.token)


@post("/handovers")
async def redeem_handover(request: ApiRequest, data: Handover) -> SignedIn:
    try:
        return await request.node.write(handovers.redeem, data)
    except RefusedError:
        # A code has 80 bits, so a right one need not wait for those who guess.
        await request.node.limits.spend_at(Limit.SIGN_INS, request.address)
        raise


@get("/me")
async def get_me(request: ApiRequest) -> Me:
    return await request.me()


@put("/me/avatar")
async def choose_avatar(request: ApiRequest, data: AvatarChoice) -> Me:
    me = await request.me(Limit.ACTIONS)
    return await request.node.write(avatars.choose, me.id, data.avatar)


@post("/me/password", status_code=200)
async def change_password(request: ApiRequest, data: PasswordChange) -> SignedIn:
    me = await request.me(even_if_banned=True)
    return await authentication.change_password(
        request.node, request.address, me, request.token, data
    )


router = Router(
    "/api",
    tags=["accounts"],
    route_handlers=[
        add_guest,
        add_account,
        sign_in,
        sign_out,
        recover,
        offer_handover,
        redeem_handover,
        get_me,
        choose_avatar,
        change_password,
    ],
)
