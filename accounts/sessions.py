"""A sign-in lasts for 400 days after the player's last activity. Renewing it writes once a day."""

import time
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

RENEWED_AT = "renewed_at"  # a key in the session: when its cookie was last sent
RENEW_EVERY = timedelta(days=1)
VISITOR_SECONDS = 14 * 24 * 3600


def is_due(session: SessionBase) -> bool:
    return bool(time.time() - session.get(RENEWED_AT, 0) > RENEW_EVERY.total_seconds())


def renew(request: HttpRequest, **signal: Any) -> None:
    """Django then saves the session and sends its cookie again, both with a new expiry."""
    request.session[RENEWED_AT] = int(time.time())
    request.session.set_expiry(None)  # A visitor's session, or one from release 1.0, has a shorter age in it.


def keep_alive(session_keys: Collection[str]) -> set[str]:
    """For open sockets, which cannot set a cookie: renews the rows. Returns the keys that are still good."""
    now = timezone.now()
    expiry = now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    live = Session.objects.filter(expire_date__gt=now)
    expiries = dict(live.filter(pk__in=session_keys).values_list("pk", "expire_date"))
    if due := [key for key, at in expiries.items() if expiry - at > RENEW_EVERY]:
        live.filter(pk__in=due).update(expire_date=expiry)
    return set(expiries)


class RenewSessions(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        session = request.session
        # A page that never looked at the session is not made to load it, nor is one that has failed.
        if not session.accessed or response.status_code >= 500:
            return response
        if auth.SESSION_KEY in session:
            if is_due(session) and request.user.is_authenticated:
                renew(request)
        elif session.modified and not session.is_empty():
            session.set_expiry(VISITOR_SECONDS)  # Anyone can make these, so they are not kept as long.
        return response
