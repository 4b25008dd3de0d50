import io
import re
import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from backoffice.models import StaffAction
from tests.accounts.conftest import PASSWORD, sign_in, signed_in_as
from tests.backoffice.conftest import with_two_factor
from tests.support.game import make_user


def make_admin(*args):
    call_command("make_admin", *args, stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.fixture(autouse=True)
def already_migrated(monkeypatch):
    """The browser test runs the command's `migrate` for real."""
    monkeypatch.setattr("backoffice.management.commands.make_admin.call_command", lambda *a, **k: None)


def test_one_command_makes_an_admin_who_can_sign_in(client):
    sign_in(client, "chủ nhà", re.search(r"Password: (\S+)", make_admin("Chủ Nhà"))[1])
    assert client.get("/admin/").status_code == 200


def test_a_player_who_took_the_name_first_is_promoted_only_on_purpose():
    make_user("admin")
    with pytest.raises(CommandError, match="--existing"):
        make_admin("Admin")
    assert not User.objects.get().is_staff
    assert "Password" not in make_admin("Admin", "--existing")
    assert User.objects.get().is_superuser


def test_the_command_may_make_a_reserved_name_and_what_it_does_is_logged(superuser):
    make_admin("admin")
    User.objects.filter(username="admin").update(is_active=False)
    make_admin("admin")
    assert User.objects.get(username="admin").is_active
    assert [entry.action for entry in StaffAction.objects.order_by("pk")] == ["set_roles", "unban"]
    assert "Command line" in superuser.see("backoffice_staffaction_changelist").text


@pytest.mark.parametrize("flags", [[], ["--existing"]])
@pytest.mark.parametrize("fields", [{}, {"is_staff": True}, {"is_superuser": True, "is_active": False}])
def test_resetting_two_factor_changes_nothing_else(flags, fields):
    user = with_two_factor(User.objects.create_user("Hòa", **fields))
    before = User.objects.values().get()
    assert "is off for Hòa" in make_admin("hoà", "--reset-two-factor", *flags)
    assert "does not use" in make_admin("hoà", "--reset-two-factor", *flags)
    assert User.objects.values().get() == before and not Authenticator.objects.exists()
    entry = StaffAction.objects.get()
    assert (entry.action, entry.player, entry.actor) == ("reset_two_factor", user, None)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["<b>"], "cannot contain"),
        (["an", "--existing"], "No player"),
        (["an", "--reset-two-factor"], "No player"),
    ],
)
def test_a_bad_name_gets_one_clear_line(args, message):
    with pytest.raises(CommandError, match=message):
        make_admin(*args)


def test_the_admins_own_address_takes_no_password_and_staff_share_the_players_limit(client):
    User.objects.create_superuser("an", password=PASSWORD)
    assert client.post("/admin/login/", {"username": "an", "password": PASSWORD}).url.startswith(
        "/accounts/login/"
    )
    assert not signed_in_as(client)
    assert [sign_in(client, "an", "guess").status_code for _ in range(11)][-2:] == [200, 429]


def test_with_two_factor_on_a_password_alone_opens_nothing(client, time_machine):
    def code():
        return format_hotp_value(hotp_value(secret, int(time.time()) // 30))

    User.objects.create_superuser("an", "unconfirmed@example.com", PASSWORD)
    sign_in(client, "an")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": code()})

    time_machine.move_to(time.time() + 90)
    other = Client()
    challenge = sign_in(other, "an").url
    other.post(challenge, {"code": "no"})
    assert other.get("/admin/").status_code == 302
    other.post(challenge, {"code": code()})
    assert other.get("/admin/").status_code == 200

    make_admin("an", "--reset-two-factor")
    assert not Authenticator.objects.exists()
