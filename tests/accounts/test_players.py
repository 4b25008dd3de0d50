import pytest
from django.core.management import CommandError, call_command

from accounts import players
from accounts.models import User
from ledger import audit
from ledger.accounts import balance
from tests.accounts.conftest import sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_every_way_of_making_a_user_gives_the_welcome_chips_once(client, settings):
    settings.WELCOME_CHIPS = 123
    sign_up(client, "an")
    players.create_player("bình", None)
    User.objects.create(username="chi")
    call_command("createsuperuser", username="dũng", interactive=False, verbosity=0)
    for user in User.objects.all():
        user.save()
        players.welcome(user)
    assert [balance(user.pk) for user in User.objects.all()] == [123] * 4


def test_a_site_without_welcome_chips_still_gives_a_wallet(settings):
    settings.WELCOME_CHIPS = 0
    assert balance(players.create_player("an", None).pk) == 0


def test_no_user_is_left_without_a_wallet(monkeypatch):
    monkeypatch.setattr(players, "post", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        players.create_player("an", None)
    assert not User.objects.exists()


def test_createsuperuser_refuses_another_spelling_of_a_taken_name():
    players.create_player("Bình", None)
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username="BÌNH", interactive=False)


def test_closing_removes_the_person_and_keeps_the_books(client):
    sign_up(client, "Bình", email="binh@example.com")
    user = User.objects.get()
    chips = balance(user.pk)
    players.close_account(user)

    stored = str(User.objects.values().get()).lower()
    assert "bình" not in stored and "binh" not in stored
    assert not user.emailaddress_set.exists() and not user.has_usable_password()
    assert user.name == str(user) == "(closed account)"
    assert balance(user.pk) == chips and list(audit.problems()) == []
    assert client.get("/accounts/email/").status_code == 302, "the open session is over"
    assert sign_in(client, "Bình").status_code == 200
    sign_up(client, "Bình")
    assert signed_in_as(client) not in (0, user.pk), "the name is free again"
