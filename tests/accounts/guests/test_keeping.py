import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from accounts import players
from accounts.guests import guest_accounts
from accounts.models import User
from games.live import identity
from ledger import accounts
from tests.accounts.conftest import PASSWORD, sign_in
from tests.accounts.guests.conftest import user_of
from tests.support.pages import player, shown


def keep(client, password=PASSWORD, **fields):
    return client.post("/accounts/keep/", {"password1": password, **fields})


def socket_of(client):
    return identity.identify({"cookie": f"sessionid={client.cookies['sessionid'].value}"})


def test_a_password_makes_the_same_user_a_player_with_welcome_chips(client, guest):
    assert keep(client, next="/rules/").url == "/rules/"
    assert "50,000 chips are in your wallet" in shown(client.get("/rules/"))
    assert (user_of(client), user_of(client).is_guest, accounts.balance(guest.pk)) == (guest, False, 50_000)
    sign_in(elsewhere := Client(), "lan")
    assert user_of(elsewhere) == guest


def test_keeping_twice_brings_no_more_chips_and_no_other_password(client, guest):
    keep(client)
    assert keep(client, "another password").url == "/"
    assert not guest_accounts.register(guest, "from a request that read the guest earlier")
    assert accounts.balance(guest.pk) == 50_000
    assert user_of(client).check_password(PASSWORD)


@pytest.mark.parametrize(
    ("password", "cause"), [("", "required"), ("ngắn", "too short"), ("password", "common")]
)
def test_a_weak_password_is_refused(client, guest, password, cause):
    assert cause in shown(keep(client, password))
    assert user_of(client).is_guest


def test_a_visitor_is_sent_to_sign_up(client):
    assert keep(client, next="/rules/").url == "/accounts/signup/?next=%2Frules%2F"


def test_an_open_socket_outlives_the_first_password_but_not_the_second(client, guest):
    socket = socket_of(client)
    keep(client)
    assert identity.lapsed([socket]) == set()
    assert socket_of(client) == socket
    user = user_of(client)
    user.set_password("another password")
    players.save_password(user)
    assert identity.lapsed([socket]) == {socket}
    assert client.get("/history/").status_code == 302


def test_lifting_a_ban_gives_a_guest_back_their_only_sign_in(client, guest):
    players.set_banned(guest, True)
    assert (client.get("/history/", follow=True).status_code, socket_of(client)) == (403, None)
    players.set_banned(guest, False)
    assert client.get("/history/").status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        "signup/",
        "password/set/",
        "password/change/",
        "email/",
        "reauthenticate/",
        "2fa/",
        "2fa/totp/activate/",
    ],
)
def test_every_other_way_to_a_password_leads_to_keeping(client, guest, path):
    fields = {"username": "Mai", "password1": PASSWORD, "password2": PASSWORD, "email": "lan@example.com"}
    assert client.get(f"/accounts/{path}?next=/rules/").url == "/accounts/keep/?next=%2Frules%2F"
    assert client.post(f"/accounts/{path}", fields).url == "/accounts/keep/"
    after = User.objects.get()
    assert (after.is_guest, after.password, after.email) == (True, guest.password, "")


@pytest.mark.parametrize(
    "change",
    [{"password": "md5$a$b"}, {"email": "a@example.com"}, {"is_staff": True}, {"is_superuser": True}],
)
def test_the_database_refuses_a_guest_anything_but_a_name(guest, change):
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.update(**change)


def test_nobody_signs_in_as_a_guest_by_the_form(guest):
    for password in ("", guest.password):
        sign_in(other := Client(), "Lan", password)
        assert user_of(other) is None


def test_a_guest_with_an_account_is_warned_and_then_signs_in_and_goes_on(client, guest):
    own = player("an")
    warning = client.get("/accounts/login/?next=/rules/", follow=True)
    assert "your history and any results in clubs are lost" in shown(warning)
    signed_out = client.post("/accounts/logout/", {"next": warning.context["redirect_field_value"]})
    assert signed_out.url == "/accounts/login/?next=%2Frules%2F"
    assert client.post(signed_out.url, {"login": "an", "password": "heo-do-chat-heo-den"}).url == "/rules/"
    assert user_of(client) == own
