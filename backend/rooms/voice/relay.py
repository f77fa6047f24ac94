"""Credentials for coturn, which checks them against the shared secret and asks no one."""

import hmac
from base64 import b64encode

from backend.settings import ServerSettings
from backend.wire.voice import IceServer

VALID_FOR = 3600


def ice_servers(settings: ServerSettings, user: str, now: float) -> tuple[IceServer, ...]:
    if not settings.turn_urls:
        return ()
    # coturn counts its quota against what follows the colon.
    username = f"{int(now) + VALID_FOR}:{user}"
    signature = hmac.digest(settings.turn_secret.encode(), username.encode(), "sha1")
    return (IceServer(settings.turn_urls, username, b64encode(signature).decode()),)
