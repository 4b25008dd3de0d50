"""Where a request or a socket comes from, for the limits by address."""

import ipaddress
from contextlib import suppress

from django.conf import settings


def of_client(peer: str, forwarded_for: str | None) -> str:
    text = peer
    if settings.BEHIND_PROXY and forwarded_for is not None:
        # The proxy appends the address that it saw. Whatever comes before is the client's own claim.
        text = forwarded_for.rpartition(",")[2].strip()
    with suppress(ValueError):
        address = ipaddress.ip_address(text)
        # Limits count IPv6 by network, and all IPv4 clients of a dual-stack socket share one.
        return str(getattr(address, "ipv4_mapped", None) or address)
    return peer
