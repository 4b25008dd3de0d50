"""Which proxy leads to a site. Its requests and its sockets go the same way.

Left to themselves, urllib and websockets choose differently, and both would send loopback to a proxy.
"""

import ipaddress
import socket
import urllib.request
from urllib.parse import SplitResult

from websockets.exceptions import InvalidProxy
from websockets.proxy import parse_proxy

from games.connect.failure import Failure


def proxy_for(site: SplitResult) -> str | None:
    proxy = urllib.request.getproxies().get(site.scheme)
    if not proxy or _is_this_machine(site.hostname or "") or urllib.request.proxy_bypass(site.netloc):
        return None
    proxy = proxy.strip() if "://" in proxy else f"http://{proxy.strip()}"
    # The value is not repeated: it may hold a password.
    variable, otherwise = f"{site.scheme}_proxy", f"or put {site.hostname} in no_proxy."
    try:
        scheme = parse_proxy(proxy).scheme
    except (InvalidProxy, ValueError):
        raise Failure(f"{variable} must look like http://host:port. Correct it, {otherwise}") from None
    if scheme.startswith("socks"):
        raise Failure(
            f"{variable} names a SOCKS proxy, which cannot be used. Name an HTTP proxy, {otherwise}"
        )
    return proxy


def _is_this_machine(host: str) -> bool:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return True
    try:  # The system reads more spellings than `ipaddress` does, such as 127.1. No name is looked up.
        found = socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)
    except (OSError, ValueError):
        return False
    address = ipaddress.ip_address(found[0][4][0])
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
