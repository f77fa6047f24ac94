"""Turns a claimed push into the body and headers of a request to its service."""

import math
import time
from functools import lru_cache
from pathlib import Path

import jwt
import msgspec
from webpush import WebPush
from webpush.types import WebPushSubscription

from backend.codes import digest
from backend.notices.languages import catalogue
from backend.notices.push.endpoints import keeps_every_topic
from backend.notices.push.outbox import ClaimedPush
from backend.notices.push.tables import VapidRow
from backend.wire.notices import NoticeKind, wording
from backend.wire.push import Payload

_HOUR = 3600
# These may wake a phone that is saving its battery.
_URGENT = {
    NoticeKind.YOUR_MOVE,
    NoticeKind.JOINED,
    NoticeKind.TIME_LOW,
    NoticeKind.PAIRED,
    NoticeKind.FRIEND_SEEKING,
}
_TOPIC_MAX = 32


class PushEncoder:
    def __init__(self, keys: VapidRow, contact: str, site: Path) -> None:
        self._keys, self._contact, self._site = keys, contact, site
        self._webpush = WebPush(keys.private_pem.encode(), keys.public_pem.encode(), contact)

    def encode(self, claimed: ClaimedPush, now: float) -> tuple[bytes, dict[str, str]]:
        notice, to = claimed.notice, claimed.to
        title, body = wording(notice, catalogue(self._site, claimed.language).gettext)
        payload = Payload(title, body, notice.tag, notice.link, claimed.badge)
        subscription = WebPushSubscription.model_validate(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
        )
        message = self._webpush.get(msgspec.json.encode(payload), subscription)
        token = _token(self._keys.private_pem, to.service, self._contact, int(time.time() / _HOUR))
        headers = {
            "Authorization": f"vapid t={token}, k={self._keys.server_key}",
            "Content-Encoding": message.headers["content-encoding"],
            "Content-Type": "application/octet-stream",
            "TTL": str(max(0, math.ceil(claimed.expires_at - now))),
            "Urgency": "high" if notice.kind in _URGENT else "normal",
        }
        if keeps_every_topic(to.service):
            # The service can read this, and a private room's id is its key.
            headers["Topic"] = digest(notice.tag)[:_TOPIC_MAX]
        return message.encrypted, headers


@lru_cache(256)
def _token(private_pem: str, audience: str, contact: str, hour: int) -> str:
    """In place of webpush's own, whose audience lacks the port. One serves for an hour."""
    claims = {"aud": audience, "sub": contact, "exp": (hour + 12) * _HOUR}
    return jwt.encode(claims, private_pem, algorithm="ES256")
