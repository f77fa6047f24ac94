"""The network address that a rate limit counts a client as."""

import ipaddress
import socket
from contextlib import suppress


def address_of(client: tuple[str, int] | None) -> str:
    """What a client is counted as. With IPv6 it can pick any address of its /64."""
    host = client[0] if client else ""
    with suppress(OSError, ValueError):
        # In a tenth of the time of `ipaddress`.
        return socket.inet_ntoa(socket.inet_pton(socket.AF_INET, host))
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return "unknown"
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
