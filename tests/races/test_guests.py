"""A guest's first password, against a second tap and against the daily chores."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests import guest_accounts
from accounts.models import User
from games.features.my_data import account_closing
from ledger import accounts
from tests.support.racing import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.fixture
def guest():
    guest = guest_accounts.create("Lan")
    User.objects.update(seen_at=timezone.now() - timedelta(days=31))
    return guest


def registering(guest, password):
    as_read = User.objects.get(pk=guest.pk)
    return lambda: guest_accounts.register(as_read, password)


def test_of_two_passwords_at_once_the_first_stands(guest, settings):
    race(registering(guest, "first"), registering(guest, "second"))
    assert User.objects.get().check_password("first")
    assert accounts.balance(guest.pk) == settings.WELCOME_CHIPS


def test_the_chores_spare_a_guest_who_is_just_adding_a_password(guest):
    race(registering(guest, "first"), account_closing.close_unseen_guests)
    assert User.objects.get().name == "Lan"


def test_a_guest_whom_the_chores_are_just_closing_gets_no_password_or_chips(guest):
    race(account_closing.close_unseen_guests, registering(guest, "first"))
    assert (User.objects.get().has_usable_password(), accounts.balance(guest.pk)) == (False, 0)
