import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.players import set_email
from backoffice.models import StaffAction
from tests.backoffice.conftest import Clerk, errors, live_game
from tests.support.game import make_user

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


@pytest.fixture
def new_link(moderator, settings, mailoutbox):
    """Makes a link of either kind for `new_link.player`."""

    def make(kind):
        if kind == "staff":
            return link_for(moderator, make.player)
        Client().post("/accounts/password/reset/", {"email": "an@example.com"})
        return re.search(r"http\S+", mailoutbox[-1].body)[0]

    settings.MAIL_CONFIGURED = True
    make.player = User.objects.create_user("an", "an@example.com", "heo đỏ tứ quý")
    return make


def works(link):
    return 'name="password1"' in Client().get(link, follow=True).text


@pytest.mark.parametrize("first", ["staff", "mail"])
@pytest.mark.parametrize("second", ["staff", "mail"])
def test_a_new_link_ends_the_one_before(new_link, first, second):
    assert works(earlier := new_link(first))
    assert works(new_link(second)) and not works(earlier)


@pytest.mark.parametrize("kind", ["staff", "mail"])
@pytest.mark.parametrize("actions", [["withdraw_link"], ["ban", "unban"]])
def test_a_link_that_was_withdrawn_or_banned_stays_dead(new_link, moderator, kind, actions):
    def offered():
        return "withdraw-link" in moderator.see("accounts_user_change", new_link.player.pk).text

    link = new_link(kind)
    assert offered()
    for action in actions:
        moderator.do(action, new_link.player.pk)
    assert not works(link) and not offered()
    assert works(new_link(kind))


def test_a_form_already_opened_from_a_mailed_link_ends_with_it(new_link, moderator, client):
    form = client.get(new_link("mail")).url
    moderator.do("withdraw_link", new_link.player.pk)
    client.post(form, NEW)
    assert not has_new_password(new_link.player)


@pytest.mark.parametrize("undone", ["issuer banned", "issuer dismissed", "player promoted"])
def test_undoing_what_ended_a_link_does_not_revive_it(moderator, superuser, undone):
    player = make_user()
    page = moderator.do("reset_link", player.pk).url
    link = moderator.get(page).context["link"]
    if undone == "issuer banned":
        for action in ("ban", "unban"):
            superuser.do(action, moderator.user.pk)
        moderator.force_login(User.objects.get(pk=moderator.user.pk))
    elif undone == "issuer dismissed":
        for roles in ([], ["moderator"]):
            superuser.do("set_roles", moderator.user.pk, roles=roles)
    else:
        for roles in (["support"], []):
            superuser.do("set_roles", player.pk, roles=roles)
    assert not works(link) and "no longer works" in moderator.get(page).text


def test_going_back_to_an_address_does_not_revive_its_link(new_link):
    link = new_link("mail")
    for address in ("other@example.com", "an@example.com"):
        set_email(new_link.player, address)
    assert not works(link)
