"""Accounts, friends, and what a person keeps for themselves."""

import secrets
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from backend.bench.growth.scenes.playing import finished_game
from backend.bench.growth.session import PASSWORD, Session, User
from backend.codes import new_id


async def accounts(session: Session) -> None:
    call, guest = session.call, await session.guest()
    await finished_game(session, guest, await session.guest())
    me = await session.account(guest)
    await call(me, "GET /api/me")
    await call(me, "PUT /api/me/avatar", {"avatar": "kite"})
    signed_in = await call(User(), "POST /api/sessions", {"name": me.name, "password": PASSWORD})
    await call(User(token=signed_in["token"]), "DELETE /api/sessions")
    await call(User(), "POST /api/handovers", await call(me, "POST /api/me/handovers"))
    change = {"password": PASSWORD, "new_password": PASSWORD}
    code = (await call(me, "POST /api/me/password", change))["recovery_code"]
    recovery = {"name": me.name, "recovery_code": code, "password": PASSWORD}
    me.token = (await call(User(), "POST /api/recoveries", recovery))["token"]
    await call(me, "GET /api/me/export")
    await call(me, "POST /api/me/deletion", {"password": PASSWORD})
    leaver = await session.guest()
    await finished_game(session, leaver, await session.guest())
    await call(leaver, "POST /api/me/deletion", {}, "a guest")


async def friends(session: Session) -> None:
    call, me, friend, other = session.call, *[await session.guest() for _ in range(3)]
    await call(me, "POST /api/me/handovers")
    await call(me, f"PUT /api/me/following/{friend.id}")
    await (await session.open(me, "/ws/friends")).send("ping")
    await call(me, f"PUT /api/me/following/{other.id}")
    await call(me, f"DELETE /api/me/following/{other.id}")
    await call(me, "GET /api/me/following")
    await call(me, "PUT /api/me/privacy", {"hide_presence": True, "limit_challenges": True})
    await call(me, "GET /api/me/privacy")
    await call(me, "PUT /api/me/strangers", {"allowed": False})
    await call(me, "GET /api/me/strangers")
    await call(me, "PUT /api/me/notices/preferences", {"friend_seeking": True})
    home = await session.open(friend, "/ws/me")
    await home.send("seek", "with a follower", size=20)
    await call(me, f"PUT /api/me/ignored/{other.id}", {"distance": "mute"})
    await call(me, f"DELETE /api/me/ignored/{other.id}")
    await call(me, f"PUT /api/me/ignored/{other.id}", {"distance": "block"})
    await call(me, "GET /api/me/ignored")
    await call(me, "GET /api/users?q=a", note="one letter")
    await call(me, "GET /api/users?q=zzz+a", note="two words")
    await call(me, "GET /api/users?q=zzzzzz", note="nobody")


async def notices(session: Session) -> None:
    call, me, other = session.call, await session.guest(), await session.guest()
    await call(other, "POST /api/rooms", {"opponent": me.name}, "a challenge")
    await call(me, "GET /api/me/notices")
    await call(me, "POST /api/me/notices/read", {"until": session.node.now()})
    reminded = {"daily_puzzle": True, "zone": "Asia/Vientiane"}
    await call(me, "PUT /api/me/notices/preferences", reminded)
    await call(me, "GET /api/me/notices/preferences")
    await call(me, "DELETE /api/me/notices/daily")
    await call(me, "GET /api/push/key")
    await call(me, "POST /api/push/subscriptions", _device(session))
    await call(me, "GET /api/push/subscriptions")
    await call(me, "DELETE /api/push/subscriptions")
    await call(me, "POST /api/push/subscriptions", _device(session))


async def progress(session: Session) -> None:
    call, me = session.call, await session.guest()
    game = {"id": "L" + secrets.token_hex(8)[1:], "ended_at": session.node.now(), "size": 15}
    game |= {"moves": [f"{column}{row}" for column in "cdefg" for row in (1, 2)][:9], "result": "x"}
    for part, body in (
        ("quests", {"achievements": {"first-win": 10}}),
        ("practice", {"lessons": {"five": [0]}}),
        ("history", {"local": [game]}),
    ):
        await call(me, f"POST /api/me/{part}", body)
        await call(me, f"GET /api/me/{part}")


def _device(session: Session) -> object:
    key = ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": point, "auth": secrets.token_bytes(16)}
    (service,) = session.node.settings.push_hosts
    return {
        "endpoint": f"http://{service}/{new_id()}",
        "keys": {name: urlsafe_b64encode(value).decode() for name, value in keys.items()},
    }
