import pytest
from django.core.management import CommandError, call_command

from accounts.guests import guest_accounts
from accounts.models import User
from ledger import accounts
from tests.backoffice.conftest import errors, url
from tests.support.game import make_user


@pytest.fixture
def guest():
    return guest_accounts.create("Lan")


def test_guests_are_marked_and_can_be_listed_alone(support, guest):
    assert support.listed("accounts_user", standing="guest") == [guest]
    assert '<td class="field-status_">Guest</td>' in support.see("accounts_user_changelist").text


def test_a_grant_that_names_a_guest_pays_nobody_and_says_why(cashier, guest):
    other = make_user("an")
    response = cashier.move("grant", [other, guest], 100)
    assert errors(response) == "A guest holds no chips until they add a password: Lan"
    assert (accounts.balance(guest.pk), accounts.balance(other.pk)) == (0, 50_000)


@pytest.mark.parametrize(
    ("action", "cause"), [("set_roles", "cannot have a role"), ("reset_link", "no password to reset")]
)
def test_a_guest_gets_no_role_and_no_reset_link(superuser, guest, action, cause):
    assert url(action, guest.pk) not in superuser.see("accounts_user_change", guest.pk).text
    assert cause in errors(superuser.send(action, guest.pk, roles=["support"]))
    guest.refresh_from_db()
    assert (guest.is_staff, guest.groups.count(), guest.reset_link_issued_at) == (False, 0, None)


def test_make_admin_refuses_a_guest(guest, monkeypatch):
    monkeypatch.setattr("backoffice.management.commands.make_admin.call_command", lambda *a, **k: None)
    with pytest.raises(CommandError, match="Lan is a guest"):
        call_command("make_admin", "Lan", "--existing")
    assert not User.objects.get().is_staff
