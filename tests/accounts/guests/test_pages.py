import json

import pytest
from django.test import Client

from games.features.lobby import listing
from games.features.ratings.models import Rating
from games.features.stats.models import Standing
from games.models import Sheet
from games.store import seats
from ledger import accounts
from tests.accounts.guests.conftest import come_in, played, user_of
from tests.support.game import Game, make_user
from tests.support.pages import PASSWORD, shown, signed_in, table_of


def test_playing_bots_takes_only_a_name_and_keeps_the_level(client):
    assert client.post("/play/bots/", {"level": "hard"}).url == "/accounts/guest/?next=/play/bots/"
    page = client.get(come_in(client, next="/play/bots/").url).text
    assert "site/resume.js" in page
    assert 'name="level" value="hard"' in page
    client.post("/play/bots/", {"level": "hard"})
    table = table_of(user_of(client))
    assert (table.chips, table.seats.filter(bot="hard").count()) == (False, 3)


def test_play_now_asks_a_guest_for_a_password_and_then_goes_on(client, guest):
    offer = client.post("/play/now/", follow=True)
    assert offer.redirect_chain == [("/accounts/keep/?next=/play/now/", 302)]
    assert "those need a password" in shown(offer)
    form = {"password1": PASSWORD, "next": "/play/now/"}
    assert "site/resume.js" in client.post("/accounts/keep/", form, follow=True).text


def test_a_guest_is_never_called_broke_and_gets_no_relief(client, guest):
    assert "relief" not in shown(client.get("/")).lower()
    assert "Out of chips" not in shown(client.get("/"))
    assert "Guests play for the score alone" in shown(client.get("/wallet/"))
    assert "A guest has no chips" in shown(client.post("/relief/", follow=True))
    assert accounts.balance(guest.pk) == 0


def test_the_lobby_tells_a_guest_which_tables_need_a_password(client, guest):
    Game(1, stake=0)
    assert "For the score" in shown(client.get("/"))
    assert "Needs a password" not in shown(client.get("/"))
    Game(1, stake=100)
    page = shown(client.get("/"))
    assert (page.count("Needs a password"), page.count(" Sit "), "Not enough chips" in page) == (1, 2, False)


def test_a_guest_who_opens_a_table_for_chips_is_offered_a_password(client, guest):
    assert "/accounts/keep/?next=/tables/new/" in client.post("/tables/new/", {"stake": 10, "seats": 4}).text


@pytest.mark.parametrize(("scoring", "words"), [("cards", "100 a card"), ("places", "100 a point")])
def test_a_lobby_row_goes_by_its_scorings_unit_and_least_funds(client, scoring, words):
    signed_in(client, chips=400)
    Game(1, stake=100, house_rules={"scoring": scoring})
    page = shown(client.get("/"))
    assert words in page
    assert ("Not enough chips" in page) == (scoring == "cards")


@pytest.mark.parametrize(("hands", "offers"), [(2, [False, False]), (3, [True, False])])
def test_the_lobby_offers_a_password_after_three_hands_and_not_again_that_day(client, guest, hands, offers):
    played([guest, make_user()], hands)
    assert ["keep-offer" in client.get("/").text for _ in offers] == offers


def test_a_guest_has_a_history_and_is_marked_until_they_add_a_password(client, guest):
    game = played([guest, signed_in(other := Client())])
    hand = game.table.hand_id
    assert f"/hands/{hand}/" in client.get("/history/").text
    assert json.loads(b"".join(client.get("/my-data/hands.jsonl").streaming_content))["id"] == hand
    pages = [(client, "/me/"), (other, "/history/"), (other, "/players/Lan/"), (other, f"/hands/{hand}/")]
    assert ["Lan guest" in shown(reader.get(path)) for reader, path in pages] == [True] * 4
    client.post("/accounts/keep/", {"password1": PASSWORD})
    assert ["Lan guest" in shown(reader.get(path)) for reader, path in pages] == [False] * 4
    assert f"/hands/{hand}/" in client.get("/history/").text


def test_a_guest_holds_no_place_on_the_leaderboard(client, guest):
    Standing.objects.create(user=guest, scope=Standing.RANKED, hands=1, chips=5)
    Rating.objects.create(user=guest, provisional=False)
    assert client.get("/leaderboard/?period=all").context["places"] == []


def test_a_password_added_in_mid_hand_shows_at_the_table(
    client, guest, no_worker, django_capture_on_commit_callbacks
):
    game = Game(users=[guest, make_user()], stake=0)
    game.deal()
    before = game.state()
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/keep/", {"password1": PASSWORD})
    after = game.state()
    assert [(state["seats"][0]["guest"], state["balance"]) for state in (before, after)] == [
        (True, 0),
        (False, 50_000),
    ]
    assert (seats.table_of(guest.pk), after["hand"]["cards"]) == (game.code, before["hand"]["cards"])


def test_a_guest_is_marked_in_the_lobby_on_the_podium_and_in_the_replay(client, guest):
    other = make_user("An")
    game = played([guest, other])
    assert listing.tables()[0].guests == ["Lan"]
    assert "Lan (guest), An" in shown(client.get("/"))
    assert client.get(f"/hands/{game.table.hand_id}/").context["data"]["guests"][:2] == [True, False]
    Sheet.objects.update(over=True)
    podium = client.get(f"/sheets/{game.table.sheet_id}/").text.split('id="podium"')[1].split("</ol>")[0]
    assert podium.count("badge guest") == 1 and '<bdi>Lan</bdi> <span class="badge guest">' in podium
