"""Who is behind a socket, and whether they still may be."""

from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models.signals import post_delete, post_save
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.services import database, push

BATCH = 500
_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
_USER = "SELECT id, password FROM accounts_user WHERE id = %s AND is_active"


class Identity(NamedTuple):
    user_id: int
    session_key: str
    password_mark: int  # changes when the password does
    language: str


def is_same_site(headers: dict[str, str]) -> bool:
    host, _port = split_domain_port(headers.get("host", ""))
    try:
        origin, _port = split_domain_port(urlsplit(headers.get("origin", "")).netloc)
    except ValueError:
        return False
    known = bool(origin) and validate_host(host, settings.ALLOWED_HOSTS)
    return known and (origin == host or origin in settings.ALLOWED_HOSTS)


def identify(headers: dict[str, str]) -> Identity | None:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not session_key.isalnum():
        return None
    if (user := _signed_in(session_key)) is None:
        return None
    return Identity(user.pk, session_key, hash(user.password), translation.get_language_from_request(request))


def _signed_in(session_key: str) -> User | None:
    """What `auth.get_user` checks, at a fifth of its cost: after a restart thousands ask at once."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    for (data,) in database.run(_SESSION, [session_key, now]):
        session = SessionStore().decode(data)
        for pk, password in database.run(_USER, [int(session.get(auth.SESSION_KEY, 0))]):
            user = User(pk=pk, password=password)
            if constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
                return user
    return None


def lapsed(identities: Collection[Identity]) -> set[Identity]:
    """Those who have since signed out, changed their password or been banned."""
    waiting, found = list(identities), set()
    while batch := waiting[:BATCH]:
        del waiting[:BATCH]
        sessions = Session.objects.filter(
            pk__in=[i.session_key for i in batch], expire_date__gt=timezone.now()
        )
        keys = set(sessions.values_list("pk", flat=True))
        users = User.objects.filter(pk__in=[i.user_id for i in batch], is_active=True)
        marks = {pk: hash(password) for pk, password in users.values_list("pk", "password")}
        found |= {i for i in batch if i.session_key not in keys or marks.get(i.user_id) != i.password_mark}
    return found


def watch_for_changes() -> None:
    post_save.connect(_user_saved, User)
    post_delete.connect(_session_ended, Session)


def _user_saved(instance: User, created: bool, update_fields: Collection[str] | None, **_: Any) -> None:
    if not created and set(update_fields or ()) != {"last_login"}:
        _ask_for_recheck(instance.pk)


def _session_ended(instance: Session, **_: Any) -> None:
    if user_id := instance.get_decoded().get(auth.SESSION_KEY):
        _ask_for_recheck(int(user_id))


def _ask_for_recheck(user_id: int) -> None:
    transaction.on_commit(lambda: push.to_everyone({"type": "recheck", "user": user_id}), robust=True)
