"""What a player who was signed in sees once they are banned."""

import pytest
from django.test import Client

from accounts import players
from accounts.models import User
from games.features.my_data import account_closing
from tests.support.game import Game, make_guest, make_user
from tests.support.pages import shown


@pytest.mark.parametrize("make", [make_user, make_guest])
def test_every_page_tells_of_the_ban_until_they_sign_out(moderator, client, make):
    client.force_login(player := make("Lan"))
    code = Game(users=[make_user(), player], stake=0).code
    moderator.do("ban", player.pk, reason="<b>Gian lận</b>")
    assert client.get("/my-table.json").json()["user"] is None  # An open page then loads again.
    for path in (f"/tables/{code}/", "/", "/history/", "/accounts/signup/", "/daily/", "/nowhere/"):
        page = client.get(path, follow=True)
        assert "has banned Lan from this site. The reason given: <b>Gian lận</b>" in shown(page), path
        assert (page.status_code, 'name="username"' in page.text) == (403, False)
        assert "no-store" in page["Cache-Control"]
    assert ("You are a guest" in page.text) == (make is make_guest)
    assert "Gian lận" not in Client().get(f"/tables/{code}/").text
    lobby = client.post("/accounts/logout/", follow=True)
    assert lobby.status_code == 200 and "Gian lận" not in lobby.text


@pytest.mark.parametrize("ended_by", ["a new password", "an earlier ban", "closing"])
def test_a_session_that_had_already_ended_is_told_nothing(client, ended_by):
    client.force_login(player := make_user())
    if ended_by == "a new password":
        player.set_password("another password")
        players.save_password(player)
    elif ended_by == "an earlier ban":
        players.set_banned(player, True)
        players.set_banned(player, False)
    players.set_banned(User.objects.get(pk=player.pk), True, "Gian lận")
    if ended_by == "closing":
        account_closing.close_account(player)
    lobby = client.get("/")
    assert lobby.status_code == 200 and "Gian lận" not in lobby.text
