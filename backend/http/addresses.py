"""The network address that a rate limit counts a client as."""

import ipaddress


def address_of(client: tuple[str, int] | None) -> str:
    """What a client is counted as. With IPv6 it can pick any address of its /64."""
    try:
        address = ipaddress.ip_address(client[0] if client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
