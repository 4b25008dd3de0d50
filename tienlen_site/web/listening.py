"""The socket that `serve` listens on, and the names by which it can be reached."""

import ipaddress
import socket

from tienlen_site.environment import LOCAL_HOSTS, CannotStart

EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        raise CannotStart(
            f"Cannot listen on {in_url(host)}:{port}: {reason}. See --host and --port."
        ) from None
    listener.setblocking(False)
    return listener


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def shared_addresses(host: str) -> list[str]:
    """This machine's addresses on its networks, the likeliest Wi-Fi one first."""
    import psutil

    families = (socket.AF_INET, socket.AF_INET6) if host == "::" else (socket.AF_INET,)
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family in families
    ]
    found = [one for one in found if not (one.is_loopback or (one.version == 6 and one.is_link_local))]
    found.sort(key=lambda one: (one.version, not str(one).startswith("192.168.")))
    return [in_url(str(one)) for one in found]


def own_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [*LOCAL_HOSTS, *map(in_url, EVERYWHERE), name, f"{name}.local"]
