from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import guest_accounts
from accounts.models import User
from games import audit
from games.features.my_data import account_closing
from games.live import identity
from games.store import seats
from tests.accounts.guests.conftest import come_in, played, user_of
from tests.support import send
from tests.support.game import Game, make_user
from tests.support.pages import PASSWORD, shown, signed_in
from tienlen_site.operations import daily


def last_seen(**ago):
    User.objects.filter(is_guest=True).update(seen_at=timezone.now() - timedelta(**ago))


def holds_the_name(user):
    return User.objects.by_name("Lan") == user


def cookie(client):
    return {"cookie": f"sessionid={client.cookies['sessionid'].value}"}


@pytest.mark.parametrize(("days", "kept"), [(30, True), (31, False)])
def test_the_daily_chores_free_the_name_of_one_who_never_played_after_30_days(client, guest, days, kept):
    last_seen(days=days)
    daily.run()
    assert holds_the_name(guest) == kept
    assert (client.get("/history/").status_code == 200) == kept


def test_one_who_played_lasts_400_days_and_the_names_next_owner_gets_none_of_their_hands(guest):
    game = played([guest, signed_in(other := Client())])
    hand = game.table.hand_id
    send.leave(game.code, guest.pk)
    last_seen(days=400)
    assert account_closing.close_unseen_guests() == 0
    last_seen(days=401)
    assert account_closing.close_unseen_guests() == 1
    assert "(closed account)" in shown(other.get("/history/"))
    assert other.get(f"/hands/{hand}.json").status_code == 200
    assert audit.run() == []
    come_in(heir := Client())
    assert (user_of(heir).username, hand in heir.get("/history/").text) == ("Lan", False)


def test_nobody_is_forgotten_while_seated_or_in_a_hand_that_they_left(guest):
    game = Game(users=[guest, make_user(), make_user()], stake=0)
    last_seen(days=401)
    assert account_closing.close_unseen_guests() == 0
    game.deal(lead=1)
    send.leave(game.code, guest.pk)
    assert account_closing.close_unseen_guests() == 0


def test_one_who_added_a_password_is_never_forgotten(guest):
    last_seen(days=31)
    guest_accounts.register(guest, PASSWORD)
    assert account_closing.close_unseen_guests() == 0


@pytest.mark.parametrize("way", ["page", "open socket"])
def test_a_page_or_a_socket_counts_as_seen_and_writes_once(client, guest, way):
    socket = identity.identify(cookie(client))
    visit = {
        "page": lambda: client.get("/rules/"),
        "open socket": lambda: identity.lapsed([socket]),
    }[way]
    last_seen(days=31)
    with CaptureQueriesContext(connection) as queries:
        visit()
        visit()
    assert sum(query["sql"].startswith("UPDATE") for query in queries) == 1
    assert account_closing.close_unseen_guests() == 0


def test_signing_out_warns_first_and_then_frees_the_name_and_the_seat(client, guest):
    Game(users=[make_user(), guest], stake=0)
    page = client.get("/me/").text
    assert ('href="/accounts/logout/"' in page, 'id="sign-out"' in page) == (True, False)
    assert "your history and any results in clubs are lost" in shown(client.get("/accounts/logout/"))
    assert holds_the_name(guest)
    client.post("/accounts/logout/")
    assert (holds_the_name(guest), seats.table_of(guest.pk)) == (False, None)


def test_a_guest_who_signs_out_leaves_the_line(client, guest):
    game = Game(2, stake=0, size=2)
    client.post(f"/tables/{game.code}/join/")
    assert seats.table_of(guest.pk, or_claim=True) == game.code
    client.post("/accounts/logout/")
    assert (holds_the_name(guest), seats.table_of(guest.pk, or_claim=True)) == (False, None)


def test_a_guest_in_a_hand_can_sign_out_but_not_close_the_account(client, guest):
    game = Game(users=[guest, make_user()], stake=0)
    game.deal()
    assert "You are in a hand" in shown(client.post("/my-data/close/"))
    client.post("/accounts/logout/")
    assert (user_of(client), holds_the_name(guest)) == (None, True)
    assert account_closing.close_unseen_guests() == 0
    game.play_out()
    game.settle()
    send.leave(game.code, guest.pk)
    assert account_closing.close_unseen_guests() == 1


def test_a_guest_closes_the_account_without_a_password(client, guest):
    assert 'type="password"' not in client.get("/my-data/close/").text
    assert holds_the_name(guest)
    assert "Your account is closed" in shown(client.post("/my-data/close/", follow=True))
    assert not holds_the_name(guest)
