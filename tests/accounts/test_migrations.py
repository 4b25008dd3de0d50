"""Accounts as release 1.0 stored them, on PostgreSQL. tests/releases has those on SQLite."""

from uuid import uuid4

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts import names, players
from accounts.models import User
from backoffice.models import StaffAction
from tests.accounts.conftest import sign_in, signed_in_as

pytestmark = pytest.mark.postgres
RELEASED = [("accounts", "0001_initial"), ("backoffice", "0001_initial")]


@pytest.fixture
def released(transactional_db):
    executor = MigrationExecutor(connection)
    executor.migrate(RELEASED[::-1])
    yield executor.loader.project_state(RELEASED).apps
    call_command("migrate", verbosity=0)


def test_namesakes_sanctions_the_staff_log_and_its_readers_open_whole(released):
    """It is one test, because migrating there and back takes many seconds."""

    def user(name, **fields):
        keys = {"username_key": name.lower(), "search_name": names.searchable(name)}
        return released.get_model("accounts", "User").objects.create(
            username=name, password=make_password(f"{name} 2026"), **keys, **fields
        )

    def log(action, player, reason):
        released.get_model("backoffice", "Deed").objects.create(
            actor=admin, action=action, player=player, reason=reason, token=uuid4()
        )

    admin, *same = [user(name) for name in ("Admin", "Thúy Hòa", "Thuý Hoà", "Thúy Hoà", "Khỏe")]
    reader = user("reader")
    reader.user_permissions.add(released.get_model("auth", "Permission").objects.get(codename="view_deed"))
    banned, suspended, unlogged = (
        user("a", is_active=False),
        user("b", is_suspended=True),
        user("c", is_active=False),
    )
    for entry in [
        *(
            ("ban", banned, "cũ"),
            ("unban", banned, "tha"),
            ("ban", banned, "Gian lận"),
            ("mute", banned, "ồn"),
        ),
        *(("suspend", suspended, "Đền  bù"), ("ban", unlogged, "cũ"), ("unban", unlogged, "tha")),
    ]:
        log(*entry)
    hash_before = User(password=banned.password).get_session_auth_hash()
    call_command("migrate", verbosity=0)

    for old in (admin, *same):
        sign_in(client := Client(), old.username, f"{old.username} 2026")
        assert signed_in_as(client) == old.pk == User.objects.by_name(old.username).pk
    assert User.objects.by_name("Khoẻ").check_password("Khoẻ 2026")
    reasons = (
        User.objects.filter(pk__gte=banned.pk).order_by("pk").values_list("ban_reason", "suspension_reason")
    )
    assert list(reasons) == [("Gian lận", ""), ("", "Đền  bù"), ("", "")]
    assert StaffAction.objects.get(search_text="den bu").player_id == suspended.pk
    assert User.objects.get(pk=reader.pk).has_perm("backoffice.view_staffaction")
    players.set_banned(lifted := User.objects.get(pk=banned.pk), False)
    assert lifted.get_session_auth_hash() != hash_before
