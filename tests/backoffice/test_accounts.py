"""Names, second factors, superusers, and the reasons that a player is given."""

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from accounts.models import User
from accounts.players import close_account, create_player
from backoffice.actions import players, sanctions
from backoffice.actions.log import StaffRequest
from backoffice.models import Action, StaffAction
from games.refusals import Refusal
from tests.accounts.conftest import PASSWORD, namesakes, sign_in, signed_in_as
from tests.backoffice.conftest import Clerk, errors, with_two_factor
from tests.support.game import Game, make_user


def log_of(clerk):
    return clerk.see("backoffice_staffaction_changelist").text


def test_a_moderator_resets_a_players_second_factor_and_nothing_else(moderator, client):
    player = with_two_factor(create_player("an", PASSWORD))
    before = User.objects.values().get(pk=player.pk)
    assert "reset-two-factor" in moderator.see("accounts_user_change", player.pk).text
    moderator.do("reset_two_factor", player.pk)
    assert User.objects.values().get(pk=player.pk) == before and not Authenticator.objects.exists()
    assert StaffAction.objects.get().action == "reset_two_factor"
    assert sign_in(client, "an").url == "/"
    assert "does not use" in errors(moderator.send("reset_two_factor", player.pk))


def test_only_a_superuser_resets_a_colleagues_second_factor_and_nobody_their_own(
    moderator, superuser, support
):
    for clerk in (superuser, support):
        with_two_factor(clerk.user)
        assert "Only a superuser" in errors(moderator.send("reset_two_factor", clerk.user.pk))
    assert "your own" in errors(superuser.send("reset_two_factor", superuser.user.pk))
    superuser.do("reset_two_factor", support.user.pk)


def test_a_superuser_is_demoted_by_setting_their_roles(superuser):
    other = Clerk("superuser")
    assert superuser.see("set_roles", other.user.pk).context["form"].initial["roles"] == ["superuser"]
    superuser.do("set_roles", other.user.pk, roles=["moderator"])
    assert (other.see("open_table").status_code, other.see("grant").status_code) == (200, 403)
    assert "Moderator · No longer a superuser" in log_of(superuser)


def test_a_superuser_hands_over_and_steps_down(superuser, support):
    superuser.do("set_roles", support.user.pk, roles=["superuser"])
    assert superuser.do("set_roles", superuser.user.pk).url == "/"
    assert User.objects.get(is_superuser=True) == User.objects.get(is_staff=True) == support.user


def test_the_last_superuser_who_can_sign_in_is_not_demoted_banned_or_closed(superuser, client):
    banned = Clerk("superuser").user
    superuser.do("ban", banned.pk)
    assert "last superuser" in errors(superuser.send("set_roles", superuser.user.pk, roles=["cashier"]))
    banned.is_active = True  # as it was when their own request began
    with pytest.raises(Refusal, match="last superuser"):
        sanctions.sanction(StaffRequest(banned, "x"), superuser.user, Action.BAN)
    superuser.user.set_password(PASSWORD)
    superuser.user.save()
    client.force_login(superuser.user)
    assert "last superuser" in client.post("/my-data/close/", {"password": PASSWORD}).text
    assert User.objects.get(is_superuser=True, is_active=True) == superuser.user


@pytest.mark.django_db(transaction=True)  # the table is refreshed on commit
def test_a_renamed_player_stays_signed_in_and_the_table_shows_the_new_name(moderator, client, no_worker):
    player = create_player("Admin", PASSWORD)
    game = Game(users=[player])
    client.force_login(player)
    assert game.names[0] == "Admin"
    moderator.do("rename", player.pk, username=" Thúy  Hòa ")
    assert game.names[0] == "Thúy Hòa" and "Thúy Hòa" in client.get("/me/").text
    sign_in(other := Client(), "thuý hoà")
    assert signed_in_as(other) == player.pk
    assert "Admin → Thúy Hòa" in log_of(moderator)
    assert len(moderator.listed("backoffice_staffaction", q="admin")) == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [("HOÀ", "is taken"), ("Quản trị viên", "kept for"), ("100%", "cannot contain “%”"), ("an", "already")],
)
def test_a_new_name_is_checked_like_any_other(moderator, name, message):
    make_user("Hòa")
    assert message in errors(moderator.send("rename", make_user("an").pk, username=name))
    assert not StaffAction.objects.exists()


def test_only_a_superuser_renames_staff_who_may_have_a_reserved_name(moderator, superuser, support):
    assert "Only a superuser" in errors(moderator.send("rename", support.user.pk, username="Hỗ trợ"))
    superuser.do("rename", support.user.pk, username="Hỗ trợ")


def test_a_namesake_can_be_given_a_name_of_their_own(moderator):
    second = namesakes()[1]
    moderator.do("rename", second.pk, username="Hoà Hai")
    assert User.objects.by_name("hòa hai").namesake_number == 0


def test_closing_an_account_takes_its_earlier_names_out_of_the_log(moderator):
    player = make_user("Bình")
    players.rename(StaffRequest(moderator.user, "xin đổi"), player, "Cường")
    close_account(User.objects.get(pk=player.pk))
    assert list(StaffAction.objects.values_list("details", "search_text")) == [({}, "xin doi")]
    assert "Rename" in log_of(moderator)


def test_a_suspended_player_sees_the_reason_on_every_page_until_it_is_lifted(moderator, client):
    client.force_login(player := make_user())
    moderator.do("suspend", player.pk, reason="<b>Chửi bậy</b>")
    for page in ("/", "/wallet/", "/tables/new/"):
        assert "&lt;b&gt;Chửi bậy" in client.get(page).text
    assert "Chửi bậy" not in Client().get(f"/players/{player.name}/").text
    moderator.do("unsuspend", player.pk)
    assert "suspended" not in client.get("/").text


def test_a_banned_player_sees_the_reason_after_the_right_password_and_nobody_else_does(moderator, client):
    moderator.do("ban", create_player("an", PASSWORD).pk, reason="<b>Gian lận</b>")
    assert "Gian lận" not in sign_in(client, "an", "wrong", follow=True).text
    assert "&lt;b&gt;Gian lận" in sign_in(client, "an", follow=True).text
    assert "Gian lận" not in client.get("/accounts/inactive/").text
    assert not signed_in_as(client)
