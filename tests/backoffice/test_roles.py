import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from backoffice.actions import chips
from backoffice.actions.log import StaffRequest
from backoffice.admin import office
from backoffice.models import Action, StaffAction
from games.features.chat.models import ChatMessage, ChatReport
from ledger.models import Posting
from tests.backoffice.conftest import Clerk, live_game, url
from tests.support.circle import Circle
from tests.support.contest import Contest
from tests.support.game import make_user

CASHIER = {"grant", "deduct", "reverse"}
ALLOWED = {
    None: set(),
    "support": set(),
    "cashier": CASHIER,
    "moderator": set(Action.values) - CASHIER - {"set_roles", "change_settings"},
    "superuser": set(Action.values),
}
PAGES = ["index", "flows", "export"]
LISTS = [f"{model._meta.app_label}_{model._meta.model_name}" for model in office._registry]


@pytest.fixture
def addresses():
    """The arguments of every action's address."""
    game = live_game()
    table, user = game.table, game.users[0]
    message = ChatMessage.objects.create(table=table, user=user, seat=0, text="x")
    report = ChatReport.objects.create(message=message, reporter=game.users[1])
    return dict.fromkeys(Action.values, (user.pk,)) | {
        **dict.fromkeys(["open_table", "start_maintenance", "end_maintenance", "grant", "deduct"], ()),
        **dict.fromkeys(["change_table", "close_table"], (table.pk,)),
        **dict.fromkeys(["uphold_report", "dismiss_report"], (report.pk,)),
        "change_settings": (),
        "schedule_event": (),
        "end_event": (Contest(0).id,),
        **dict.fromkeys(["rename_club", "close_club"], (Circle(0).id,)),
        "remove_player": (table.pk, user.pk),
        "void_hand": (table.hand_id,),
        "reverse": (Posting.objects.earliest("pk").pk,),
    }


@pytest.mark.parametrize("role", ALLOWED)
@pytest.mark.sqlite
def test_each_role_is_refused_what_it_may_not_do(addresses, role):
    clerk = Clerk(role)
    for action, args in addresses.items():
        if action in ALLOWED[role]:
            assert "reason" in clerk.send(action, *args, reason="").context["form"].errors, action
        else:
            assert clerk.see(action, *args).status_code == clerk.send(action, *args).status_code == 403, (
                action
            )
    assert not StaffAction.objects.exists()


def test_the_actions_check_the_role_themselves(moderator):
    with pytest.raises(PermissionDenied):
        chips.grant(StaffRequest(moderator.user, "x"), [moderator.user], 5)


def test_the_grant_on_the_list_of_players_is_for_cashiers(moderator):
    selection = {"action": "grant_to_selected", "_selected_action": [moderator.user.pk]}
    assert "form" not in (moderator.post(url("accounts_user_changelist"), selection).context or {})


# The pages make the same queries for every role, so one role reads them on PostgreSQL too.
@pytest.mark.parametrize(
    "role",
    ["support", *(pytest.param(role, marks=pytest.mark.sqlite) for role in ("cashier", "moderator")), None],
)
def test_every_role_reads_and_staff_without_one_do_not(addresses, role):
    clerk, status = Clerk(role), 200 if role else 403
    for name in [*PAGES, *(f"{model}_changelist" for model in LISTS)]:
        assert clerk.see(name).status_code == status, name
    assert clerk.see("accounts_user_change", *addresses["ban"]).status_code == status


@pytest.mark.sqlite
def test_visitors_are_sent_to_sign_in_and_players_are_refused(addresses):
    player = Client()
    player.force_login(make_user())
    for name, args in [
        *addresses.items(),
        *((name, ()) for name in PAGES),
        ("ledger_posting_changelist", ()),
    ]:
        for client in (Client(), player):
            assert client.post(url(name, *args)).url.startswith("/admin/login/?next="), name
    assert Client().get("/admin/login/?next=/admin/").url == "/accounts/login/?next=%2Fadmin%2F"
    assert player.get("/admin/login/").status_code == 403


@pytest.mark.sqlite
def test_not_even_a_superuser_has_a_form_that_edits_a_row(superuser):
    user = make_user()
    for address in (
        "accounts/user/add/",
        f"accounts/user/{user.pk}/delete/",
        "auth/group/",
        "mfa/authenticator/",
    ):
        assert superuser.get(f"/admin/{address}").status_code == 404
    for model in LISTS:
        form = superuser.see(f"{model}_changelist").context["action_form"]
        assert not form or "delete_selected" not in dict(form.fields["action"].choices)
