"""A suspended member of staff has none of the back office's powers."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from accounts.models import User
from backoffice.actions import sanctions
from backoffice.actions.log import StaffRequest
from backoffice.models import Action
from tests.backoffice.conftest import Clerk, errors, finished_game
from tests.support.game import make_user
from tests.support.pages import shown


@pytest.mark.parametrize("role", ["moderator", "superuser"])
def test_a_suspension_takes_every_power_until_it_is_lifted(superuser, role):
    clerk, player = Clerk(role), make_user()
    private_hand = f"/hands/{finished_game(private=True).table.hand_id}/"
    superuser.do("suspend", clerk.user.pk, reason="Lạm quyền")
    assert clerk.send("ban", player.pk).url.startswith("/admin/login/")
    for path in ("/admin/", "/admin/accounts/user/", "/admin/export/"):
        page = clerk.get(path, follow=True)
        assert page.status_code == 403 and "Lạm quyền" in shown(page)
    assert clerk.get(private_hand).status_code == 403
    assert 'href="/admin/"' not in clerk.get("/").text
    with pytest.raises(PermissionDenied):
        sanctions.sanction(StaffRequest(User.objects.get(pk=clerk.user.pk), "lý do"), player, Action.BAN)
    assert User.objects.get(pk=player.pk).is_active
    superuser.do("unsuspend", clerk.user.pk)
    assert clerk.get(private_hand).status_code == 200
    clerk.do("ban", player.pk)


def test_the_site_keeps_a_superuser_who_is_not_suspended(superuser):
    assert "You cannot suspend yourself" in errors(superuser.send("suspend", superuser.user.pk))
    superuser.do("suspend", Clerk("superuser").user.pk)
    assert "last superuser" in errors(superuser.send("set_roles", superuser.user.pk, roles=[]))


@pytest.mark.django_db(transaction=True)
def test_make_admin_lifts_a_suspension(superuser):
    User.objects.update(is_suspended=True)
    call_command("make_admin", superuser.user.username)
    assert superuser.see("index").status_code == 200
