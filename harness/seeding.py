"""Sets tables up and reads their true states, straight in the database. Run these with `site.call`."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import User
from games.models import Table
from games.services import hosting, seating, snapshots, tables
from games.services.room import Room


def open_tables(shapes):
    """A shape is how many people and how many bots."""
    opened = {}
    for number, (people, bots) in enumerate(shapes):
        users = [User.objects.create_user(f"player{number}x{seat}") for seat in range(people)]
        code = tables.open_table(users[0], stake=10, size=people + bots).code
        for user in users[1:]:
            seating.sit(code, user.pk)
        if bots:
            hosting.add_bot(code, users[0].pk, fill=True)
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
    taken = [snapshots.take(Room.load(code)) for code in Table.objects.values_list("code", flat=True)]
    return {user: snapshots.state_for(snapshot, user, 0) for snapshot in taken for user in snapshot["own"]}
