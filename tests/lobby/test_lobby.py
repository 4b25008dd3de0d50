import re

import pytest

from accounts.models import User
from games.models import Seat, Site
from ledger import accounts
from tests.support import send
from tests.support.game import Game, open_table
from tests.support.pages import player, shown, signed_in, table_of

pytestmark = pytest.mark.django_db


def test_a_visitor_is_welcomed_in_vietnamese_with_both_ways_to_a_hand(client):
    page = shown(client.get("/"))
    assert "Chơi với máy" in page
    assert "Chơi ngay" in page
    assert "50.000 xu" in page


def test_the_lobby_lists_public_tables_with_their_preset_and_what_differs(client):
    signed_in(client)
    open_table(player("Bình"), stake=1000, size=4)
    open_table(player("Cúc"), stake=1500, size=2, turn_seconds=15, house_rules={"pass_locks": False})
    open_table(player("Dũng"), stake=70, size=4, private=True)
    assert (
        "Open tables 1,000 a card 3 free seats Bình Waiting Pay per card Sit Watch"
        " 1,500 a card 1 free seat Cúc Waiting Pay per card Play after passing 15 s a turn Sit Watch Chips"
    ) in shown(client.get("/"))


def test_a_table_that_is_full_or_too_dear_can_only_be_watched(client):
    signed_in(client, chips=2599)
    open_table(player("Bình"), stake=100, size=4)
    send.sit(open_table(player("Cúc"), stake=10, size=2).code, player("Dũng").pk)
    rows = "Not enough chips Pay per card Watch 10 a card Full Cúc, Dũng Waiting Pay per card Watch"
    assert rows in shown(client.get("/"))


def test_sitting_from_the_lobby_leads_to_the_table_and_twice_does_no_harm(client):
    user = signed_in(client)
    table = open_table(player("Bình"), stake=100, size=4)
    for _ in range(2):
        assert client.post(f"/tables/{table.code}/sit/").url == f"/tables/{table.code}/"
    assert table_of(user) == table


def test_a_refused_seat_is_explained_in_the_lobby(client):
    signed_in(client, chips=100)
    table = open_table(player("Bình"), stake=100, size=4)
    assert "You need 2,600 chips" in shown(client.post(f"/tables/{table.code}/sit/", follow=True))
    assert "no table with that code" in shown(client.post("/tables/ZZZZZZ/sit/", follow=True))


def test_a_seat_can_be_given_up_from_the_lobby(client):
    table = open_table(signed_in(client), stake=100, size=4)
    assert "Give up your seat" in shown(client.get("/"))
    assert "Give up your seat" not in shown(client.post(f"/tables/{table.code}/leave/", follow=True))
    assert not Seat.objects.exists()


def test_giving_up_a_seat_from_an_old_page_does_not_throw_a_hand_away(client):
    user = signed_in(client)
    game = Game(users=[user, player("Bình")])
    game.deal()
    client.post(f"/tables/{game.code}/leave/")
    assert Seat.objects.filter(user=user, left=False, leaving=True).exists()


@pytest.mark.parametrize("path", ["/relief/", "/tables/ZZZZZZ/sit/", "/tables/ZZZZZZ/leave/"])
def test_a_button_needs_a_post_by_a_player(client, path):
    assert client.post(path).url == "/accounts/login/?next=/"
    signed_in(client)
    assert client.get(path).status_code == 405


@pytest.mark.parametrize("typed", ["{lower}", " {code} ", "https://example.org/tables/{code}/?quick=1"])
def test_a_table_is_joined_by_its_code_in_any_case_or_by_its_link(client, typed):
    signed_in(client)
    code = open_table(player("Bình"), stake=100, size=4, private=True).code
    response = client.get("/join/", {"code": typed.format(code=code, lower=code.lower())})
    assert response.url == f"/tables/{code}/"


@pytest.mark.parametrize("typed", ["", "ZZZZZZ", "bàn\0", '"><b>'])
def test_an_unknown_code_gets_a_message(client, typed):
    signed_in(client)
    response = client.get("/join/", {"code": typed})
    assert "There is no table with that code." in shown(response)
    assert '"><b>' not in response.text


def test_the_code_of_a_closed_table_gets_a_message(client):
    host = player("Bình")
    table = open_table(host, stake=100, size=4)
    send.leave(table.code, host.pk)
    signed_in(client)
    assert "This table has closed." in shown(client.get("/join/", {"code": table.code}))


def test_relief_is_offered_to_a_player_who_cannot_afford_the_lowest_stake_and_paid_once(client):
    user = signed_in(client, chips=259)
    assert "Claim 5,000 chips" in shown(client.get("/"))
    page = shown(client.post("/relief/", follow=True))
    assert "5,000 chips are in your wallet" in page
    assert "Claim" not in page
    assert "once a day" in shown(client.post("/relief/", follow=True))
    assert accounts.balance(user.pk) == 259 + 5000


def test_relief_is_not_offered_to_a_player_who_can_afford_the_lowest_stake(client):
    signed_in(client, chips=260)
    assert "relief" not in client.get("/").text


@pytest.mark.parametrize("path", ["/", "/rules/", "/tables/new/", "/accounts/password/change/", "/nothing/"])
def test_every_page_shows_the_wallet_the_way_back_and_the_maintenance_notice(client, path):
    table = open_table(signed_in(client), stake=100, size=4)
    Site(pk=1, maintenance=True, notice="Back at <b>nine</b>").save()
    response = client.get(path)
    assert f'href="/tables/{table.code}/"' in response.text
    assert "Wallet 50,000" in shown(response)
    assert "no new hands are dealt for now. Back at <b>nine</b>" in shown(response)


def test_maintenance_is_announced_without_a_notice_too(client):
    signed_in(client)
    assert "Under maintenance" not in shown(client.get("/"))
    Site(pk=1, maintenance=True).save()
    assert "Under maintenance" in shown(client.get("/"))


def test_the_language_switch_returns_to_the_same_page(client):
    assert 'name="next" value="/rules/"' in client.get("/rules/").text
    response = client.post("/i18n/setlang/", {"language": "en", "next": "/rules/"}, follow=True)
    assert "How to play" in shown(response)


def test_each_way_to_a_hand_has_the_same_colour_for_a_visitor_and_a_player(client):
    def colours():
        return re.findall(r'(?s)action="/play/(\w+)/".*?<button class="tile (\w+)"', client.get("/").text)

    welcomed = colours()
    signed_in(client)
    assert colours() == welcomed == [("bots", "primary"), ("now", "lacquer")]


def test_the_list_is_shown_only_with_a_table_in_it_and_has_its_players_faces(client):
    signed_in(client)
    assert "Open tables" not in shown(client.get("/"))
    host = player("Bình")
    User.objects.filter(pk=host.pk).update(avatar="tiger")
    send.add_bot(open_table(host, stake=100, size=4).code, host.pk)
    page = client.get("/")
    assert "Open tables" in shown(page) and page.text.count("face is-free") == 2
    assert re.findall(r"faces[.\w]*svg#([\w-]+)", page.text) == ["tiger", "bot-0"]
