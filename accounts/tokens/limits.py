"""How much a program may ask in a minute, on all web processes together.

Each count returns the seconds to wait, or 0. allauth's limits leave out GET and do not tell how long to wait.
Ninja's share their state between threads.
"""

import ipaddress
import math
import time
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache

SECONDS = 60
REQUESTS = 240  # of an account, whatever its tokens
CHANGES = 30  # the POSTs among them
WRONG_TOKENS = 30  # from an address, to the API and the sockets together
CODES = 120  # different codes of tables, events and clubs, from an address


def count_request(user_id: int, *, is_change: bool) -> int:
    wait = _count(f"requests:{user_id}", REQUESTS)
    return _count(f"changes:{user_id}", CHANGES) if is_change and not wait else wait


def count_wrong_token(address: str) -> int:
    """A good token still works from there: one broken program must not shut out a class."""
    return _count(f"wrong:{_network(address)}", WRONG_TOKENS)


def count_codes(address: str, how_many: int) -> int:
    return _count(f"codes:{_network(address)}", CODES, how_many)


def _network(address: str) -> str:
    """One IPv6 client has a whole network of addresses."""
    with suppress(ValueError):
        return str(ipaddress.IPv6Network((address, 64), strict=False))
    return address


def _count(name: str, most: int, how_many: int = 1) -> int:
    """The minute runs from its first request."""
    if not settings.RATE_LIMITS:
        return 0
    now = time.time()
    ends_at = cache.get_or_set(f"api:{name}", now + SECONDS, SECONDS) or now
    counter = f"api:{name}:{ends_at}"
    with suppress(ValueError):  # The counter went with Redis, between the two calls.
        if not cache.add(counter, how_many, 2 * SECONDS) and cache.incr(counter, how_many) > most:
            return max(1, math.ceil(ends_at - now))
    return 0
