"""The server's VAPID keys. Every subscription is tied to them, so they never change."""

from webpush.vapid import VAPID

from backend.cluster.node import Write
from backend.notices.push.tables import VapidRow


async def ensure(_: Write) -> VapidRow:
    private, public, server_key = VAPID.generate_keys()
    fresh = VapidRow(
        id=1, private_pem=private.decode(), public_pem=public.decode(), server_key=server_key
    )
    await VapidRow.insert(fresh).on_conflict(action="DO NOTHING")
    return await stored()


async def stored() -> VapidRow:
    (keys,) = await VapidRow.objects()
    return keys
