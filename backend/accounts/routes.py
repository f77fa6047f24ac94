from litestar import Router, delete, get, post

from backend.accounts import handovers, people, personal_data, signing_in
from backend.calls import Call
from backend.rate_limits import Limit
from backend.wire.accounts import (
    Confirmation,
    Credentials,
    Handover,
    Me,
    NewGuest,
    PasswordChange,
    Recovery,
    SignedIn,
)
from backend.wire.export import Export


@post("/guests")
async def add_guest(request: Call, data: NewGuest) -> SignedIn:
    await request.node.limits.spend(Limit.GUESTS, request.address)
    return await request.node.write(signing_in.add_guest, data.name)


@post("/accounts")
async def add_account(request: Call, data: Credentials) -> SignedIn:
    await request.node.limits.spend(Limit.ACCOUNTS, request.address)
    return await signing_in.add_account(request.node, data, request.token)


@post("/sessions")
async def sign_in(request: Call, data: Credentials) -> SignedIn:
    return await signing_in.sign_in(request.node, request.address, data)


@delete("/sessions")
async def sign_out(request: Call) -> None:
    me = await request.me()
    await request.node.write(people.end_token, me.id, request.token)


@post("/recoveries")
async def recover(request: Call, data: Recovery) -> SignedIn:
    return await signing_in.recover(request.node, request.address, data)


@post("/me/handovers")
async def offer_handover(request: Call) -> Handover:
    await request.me(Limit.ACTIONS)
    return await request.node.write(handovers.offer, request.token)


@post("/handovers")
async def redeem_handover(request: Call, data: Handover) -> SignedIn:
    await request.node.limits.spend(Limit.SIGN_INS, request.address)
    return await request.node.write(handovers.redeem, data)


@get("/me")
async def get_me(request: Call) -> Me:
    return await request.me()


@post("/me/password", status_code=200)
async def change_password(request: Call, data: PasswordChange) -> SignedIn:
    me = await request.me()
    return await signing_in.change_password(request.node, request.address, me, request.token, data)


@get("/me/export")
async def export(request: Call) -> Export:
    me = await request.me(Limit.EXPORTS)
    return await personal_data.export(me.id)


@post("/me/deletion", status_code=204)
async def delete_me(request: Call, data: Confirmation) -> None:
    me = await request.me()
    if not me.guest:
        await signing_in.prove(request.node, request.address, Credentials(me.name, data.password))
    await request.node.write(personal_data.erase, me.id)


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
        change_password,
        export,
        delete_me,
    ],
)
