"""The bound on trying codes. Whoever has the code of a private table can sit down at it.

Right and wrong codes count alike, so that past the bound a right one does not stand out.
"""

from typing import Any

from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import digest_of
from accounts.tokens import limits
from games import registry
from games.models import Seat, typed_codes
from games.models.table import CODE_LENGTH

COUNTED_ONCE_SECONDS = 600  # A class that opens one link has tried one code.


def may_try(code: str, address: str, user_id: int | None) -> bool:
    """Players always reach their own table, event and club, however much a neighbour guesses."""
    key = f"tried-code:{digest_of(f'{address} {code}')}"
    if not settings.RATE_LIMITS or cache.get(key):
        return True
    # A text with diacritics stands for several codes. The cap lets any one text through.
    readings = min(len(typed_codes.readings(code, CODE_LENGTH)), limits.CODES // 2)
    if limits.count_codes(address, max(1, readings)) and not (user_id and _is_own(user_id, code)):
        return False
    cache.set(key, True, COUNTED_ONCE_SECONDS)
    return True


def _is_own(user_id: int, code: str) -> bool:
    if Seat.objects.held_by(user_id).filter(table__code=code).exists():
        return True
    return any(is_own(user_id, code) for feature in registry.features() for is_own in feature.is_own_code)


def refusal(request: HttpRequest, code: str) -> HttpResponse | None:
    if may_try(code, request.META.get("REMOTE_ADDR", ""), request.user.pk):
        return None
    response: HttpResponse = ratelimit.respond_429(request)
    return response


class LimitCodeGuesses(MiddlewareMixin):
    """Covers every page of a table, an event or a club. The API has limits of its own."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "code" in kwargs and not request.path_info.startswith("/api/"):
            return refusal(request, kwargs["code"])
        return None
