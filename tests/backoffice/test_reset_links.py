from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from backoffice.models import StaffAction
from tests.backoffice.conftest import Clerk, errors, live_game
from tests.support.rooms import make_user

NEW = {"password1": "ba đôi thông 3", "password2": "ba đôi thông 3"}


def link_for(moderator, player):
    return moderator.get(moderator.do("reset_link", player.pk).url).context["link"]


def has_new_password(player):
    return User.objects.get(pk=player.pk).check_password(NEW["password1"])


def test_a_link_sets_the_password_once(moderator, client):
    player = make_user()
    link = link_for(moderator, player)
    assert client.post(link, {"password1": "123", "password2": "123"}).context["form"].errors
    assert client.post(link, NEW).url == "/accounts/login/"
    assert has_new_password(player)
    assert client.get(link).status_code == 403


@pytest.mark.parametrize("role", ["superuser", "cashier", None])
def test_no_link_is_issued_for_staff(moderator, superuser, role):
    for issuer in (moderator, superuser):
        assert "member of staff" in errors(issuer.send("reset_link", Clerk(role).user.pk))


@pytest.mark.parametrize("event", ["promoted", "signed in", "a day passed", "issuer dismissed", "altered"])
def test_a_link_stops_working(moderator, superuser, client, event):
    player = make_user()
    link = link_for(moderator, player)
    if event == "promoted":
        superuser.do("set_roles", player.pk, roles=["cashier"])
    elif event == "signed in":
        client.force_login(player)
    elif event == "a day passed":
        StaffAction.objects.update(created_at=timezone.now() - timedelta(hours=24, seconds=1))
    elif event == "issuer dismissed":
        superuser.do("set_roles", moderator.user.pk)
    else:
        link = link[:-1] + "x/"
    assert client.post(link, NEW).status_code == 403
    assert not has_new_password(player)


def test_a_link_is_no_way_to_the_cards_of_a_hand_in_play(moderator, client):
    game = live_game()
    link = link_for(moderator, game.users[0])
    assert "is in a hand" in client.post(link, NEW).text
    assert not has_new_password(game.users[0])
    game.play_out()
    game.settle()
    assert client.post(link, NEW).status_code == 302


def test_only_the_issuer_sees_the_link(moderator, superuser, support):
    page = moderator.do("reset_link", make_user().pk).url
    assert [clerk.get(page).status_code for clerk in (moderator, superuser, support)] == [200, 404, 403]
