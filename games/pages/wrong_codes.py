"""A bound on guessing the codes of tables and events from one address.

The code box is bounded for everyone. An address with a code in it is bounded for visitors only, so that one
guesser cannot shut the players behind the same router out of their tables. allauth's limits leave out GET.
"""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

MOST = 120  # a class of 60, with two typos each
SECONDS = 10 * 60  # from the first


def _key(request: HttpRequest) -> str:
    address = request.META["REMOTE_ADDR"]
    with suppress(ValueError):  # One IPv6 customer has a whole network.
        address = str(ipaddress.IPv6Network((address, 64), strict=False))
    return f"wrong_codes:{address}"


def are_too_many(request: HttpRequest) -> bool:
    """Then the right code is refused as well, or it would stand out."""
    return bool(settings.RATE_LIMITS and cache.get(_key(request), 0) >= MOST)


def count(request: HttpRequest, codes: int = 1) -> None:
    with suppress(ValueError):  # The count ran out between the two calls.
        if not cache.add(_key(request), codes, SECONDS):
            cache.incr(_key(request), codes)


def _is_a_visitors_code(request: HttpRequest) -> bool:
    match = request.resolver_match
    return bool(match and "code" in match.kwargs and not request.user.is_authenticated)


class CountWrongCodes(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if _is_a_visitors_code(request) and are_too_many(request):
            return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code == HTTPStatus.NOT_FOUND and _is_a_visitors_code(request):
            count(request)
        return response
