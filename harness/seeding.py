"""Sets tables up and reads their true states, straight in the database. Run these with `site.call`."""

import msgspec
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import User
from games.models import Table
from games.play import snapshots
from games.protocol.commands import AddBot, Sit
from games.store import loading, opening
from games.store.commands import carry_out


def open_tables(shapes):
    """A shape is how many people and how many bots."""
    opened = {}
    for number, (people, bots) in enumerate(shapes):
        users = [User.objects.create_user(f"player{number}x{seat}") for seat in range(people)]
        code = opening.open_table(users[0].pk, stake=10, size=people + bots)
        for user in users[1:]:
            carry_out(code, user.pk, Sit())
        if bots:
            carry_out(code, users[0].pk, AddBot(fill=True))
        opened[code] = [{"id": user.pk, "name": user.name, "session": sign_in(user)} for user in users]
    return opened


def sign_in(user):
    """Returns the key of a new session."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def session_of(name):
    return sign_in(User.objects.get(username=name))


def true_states():
    """By user id, from the database alone: this process has kept no table in memory."""
    taken = [snapshots.take(loading.load(code)) for code in Table.objects.values_list("code", flat=True)]
    return msgspec.to_builtins(
        {user: snapshot.state_for(user, 0) for snapshot in taken for user in snapshot.own}
    )
