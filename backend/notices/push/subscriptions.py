"""The devices that want pushes."""

import re
from base64 import urlsafe_b64decode
from collections.abc import Collection

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey

from backend.accounts import sessions
from backend.cluster.node import Write
from backend.codes import digest, new_id
from backend.errors import require
from backend.notices.languages import is_language
from backend.notices.push.endpoints import service_of
from backend.notices.push.tables import GoneRow, SubscriptionRow
from backend.rooms.clock import DAY
from backend.wire.errors import ErrorCode
from backend.wire.push import Subscription, SubscriptionKeys

DEVICES_MAX = 20
GONE_KEPT_FOR = 90 * DAY

# 65 and 16 bytes, in base64url.
_POINT = re.compile(r"[A-Za-z0-9_-]{87}=?")
_SECRET = re.compile(r"[A-Za-z0-9_-]{22}(==)?")


async def subscribe(
    write: Write, token: str, wish: Subscription, language: str | None, hosts: Collection[str]
) -> None:
    service = service_of(wish.endpoint, hosts)
    require(service and _are_sound(wish.keys), ErrorCode.BAD_SUBSCRIPTION)
    require(language is None or is_language(language), ErrorCode.MALFORMED)
    gone = await GoneRow.exists().where(GoneRow.digest == digest(wish.endpoint))
    require(not gone, ErrorCode.BAD_SUBSCRIPTION)
    person = (await sessions.holder_of(token)).id
    same = SubscriptionRow.endpoint == wish.endpoint
    # A browser that has changed hands must not get what was waiting for its last user.
    await SubscriptionRow.delete().where(same, SubscriptionRow.person != person)
    row = await SubscriptionRow.objects().where(same).first() or SubscriptionRow(
        id=new_id(), person=person, endpoint=wish.endpoint, service=service
    )
    row.sign_in, row.at = digest(token), write.now
    row.p256dh, row.auth = wish.keys.p256dh, wish.keys.auth
    if language:
        row.language = language
    await row.save()
    if surplus := (await endpoints_of(person))[DEVICES_MAX:]:
        await SubscriptionRow.delete().where(SubscriptionRow.endpoint.is_in(list(surplus)))


async def unsubscribe(_: Write, token: str) -> None:
    await SubscriptionRow.delete().where(SubscriptionRow.sign_in == digest(token))


async def is_subscribed(token: str) -> bool:
    return await SubscriptionRow.exists().where(SubscriptionRow.sign_in == digest(token))


async def drop_for_good(write: Write, endpoint: str) -> None:
    """It is refused from now on, which is how its page learns that it needs another."""
    await SubscriptionRow.delete().where(SubscriptionRow.endpoint == endpoint)
    await GoneRow.delete().where(GoneRow.at < write.now - GONE_KEPT_FOR)
    gone = GoneRow(digest=digest(endpoint), at=write.now)
    await GoneRow.insert(gone).on_conflict(action="DO NOTHING")


async def endpoints_of(person: str) -> tuple[str, ...]:
    """The most recently confirmed first."""
    rows = SubscriptionRow.select(SubscriptionRow.endpoint).where(SubscriptionRow.person == person)
    return tuple(
        row["endpoint"] for row in await rows.order_by(SubscriptionRow.at, ascending=False)
    )


def _are_sound(keys: SubscriptionKeys) -> bool:
    if not (_POINT.fullmatch(keys.p256dh) and _SECRET.fullmatch(keys.auth)):
        return False
    try:
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), urlsafe_b64decode(f"{keys.p256dh}="))
    except ValueError:
        return False
    return True
