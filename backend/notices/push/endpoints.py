"""Where a push may go. A client names the endpoint, and must not get to aim the server with it."""

import re
from collections.abc import Collection

ENDPOINT_MAX = 2048

# Narrower than a URL, so that no parser can find another host in it.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9]+([.-][a-z0-9]+)*|\[[0-9a-f:]+\])"
    r"(:(?P<port>[1-9][0-9]{0,4}))?(/[A-Za-z0-9._~!$&'()*+,;=:@%/?-]*)?"
)
_FCM = r"(fcm|android)\.googleapis\.com|jmt[0-9]+\.google\.com"
_KNOWN = re.compile(
    rf"{_FCM}|updates\.push\.services\.mozilla\.com|.+\.push\.apple\.com|.+\.notify\.windows\.com"
)
_LOOPBACK = re.compile(r"localhost|127(\.[0-9]{1,3}){3}|\[::1\]")
_USUAL_PORTS = {"http": "80", "https": "443"}


def service_of(endpoint: str, further: Collection[str]) -> str | None:
    """The endpoint's origin, or None if it is not allowed. `further` has `host:port` pairs."""
    parts = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= ENDPOINT_MAX else None
    if not parts:
        return None
    scheme, host = parts["scheme"], parts["host"]
    port = parts["port"] or _USUAL_PORTS[scheme]
    usual = port == _USUAL_PORTS[scheme]
    if f"{host}:{port}" in further:
        allowed = scheme == "https" or _LOOPBACK.fullmatch(host)
    else:
        allowed = scheme == "https" and usual and _KNOWN.fullmatch(host)
    if not allowed:
        return None
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def keeps_every_topic(service: str) -> bool:
    """FCM holds pushes with four topics for a device, and drops some of them at the fifth."""
    return not re.fullmatch(_FCM, service.removeprefix("https://"))
