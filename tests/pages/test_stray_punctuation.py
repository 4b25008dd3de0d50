import pytest

from accounts.models import User
from games.models import Hand
from tests.support.contest import Contest
from tests.support.game import Game, make_user

pytestmark = pytest.mark.django_db

ENDINGS = [")", ",", ".", ").", "!!", "%22", "%3E", "]", "…", "。", "%20", "\u200b", "❤️", "*"]


def landing(client, address):
    response = client.get(address, follow=True)
    assert response.status_code == 200, address
    return response.redirect_chain[-1][0] if response.redirect_chain else address


def test_every_kind_of_shared_link_leads_to_its_page_and_keeps_its_query(client):
    game, event = Game(2), Contest(2).event
    hand = Hand.objects.get(pk=game.quick_hand())
    make_user("Lan")
    pages = [f"/tables/{game.code}/", f"/events/{event.code}/", f"/events/{event.code}/tv/", "/daily/", "/"]
    pages += [f"/hands/{hand.pk}/", f"/sheets/{hand.sheet_id}/", "/players/Lan/"]
    for page in pages:
        assert landing(client, f"{page})?invite=a%26b&x=1") == f"{page}?invite=a%26b&x=1"
        for ending in ENDINGS:
            forms = [page + ending] + ([] if page == "/" else [page[:-1] + ending, f"{page[:-1]}{ending}/"])
            assert [client.get(form).get("Location") for form in forms] == [page] * len(forms), forms
    assert landing(client, f"/tables/{game.code}/,vào") == f"/tables/{game.code}/"
    assert landing(client, f"/hands/{hand.pk}.json).") == f"/hands/{hand.pk}.json"
    assert landing(client, f"/hands/{hand.pk}/?step=3&seat=1).") == f"/hands/{hand.pk}/?step=3&seat=1"


@pytest.mark.parametrize(
    "link", ["/accounts/password/reset/key/1-c0de-f00d/", "/admin/new-password/1:a:b_-/"]
)
def test_a_reset_link_loses_its_punctuation_and_none_of_its_key(client, link):
    assert [client.get(given).url for given in (f"{link}).", f"{link[:-1]}.")] == [link, link]


def test_a_name_that_ends_in_a_full_stop_keeps_it(client):
    make_user("Lan"), make_user("Lan.")
    assert landing(client, "/players/Lan./).") == landing(client, "/players/Lan.") == "/players/Lan./"
    client.force_login(User.objects.get(username="Lan"))
    assert landing(client, "/history/?opponent=Lan.") == "/history/?opponent=Lan."


@pytest.mark.parametrize("path", ["/nowhere/)", "//example.org/)", "/.env", "/api/v1/hands)", "/tables/)/"])
def test_an_address_that_is_wrong_without_its_punctuation_too_leads_nowhere(client, path):
    assert client.get("/", PATH_INFO=path).status_code in (401, 404)
