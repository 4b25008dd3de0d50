"""Staff's own chips, closed accounts, and very large grants."""

from uuid import uuid4

import pytest

from accounts.players import close_account
from backoffice.models import StaffAction
from ledger.accounts import balance
from tests.backoffice.conftest import errors, live_game, url
from tests.support.game import make_user
from tests.support.pages import shown


@pytest.mark.parametrize("action", ["grant", "deduct"])
def test_only_a_superuser_moves_their_own_chips(cashier, superuser, action):
    for others in ([], [make_user()]):
        assert "your own account" in errors(cashier.move(action, [*others, cashier.user], "5"))
    assert balance(cashier.user.pk) == 50_000 and not StaffAction.objects.exists()
    assert url(action) not in cashier.see("accounts_user_change", cashier.user.pk).text
    assert url(action) in cashier.see("accounts_user_change", superuser.user.pk).text
    superuser.move(action, [superuser.user], "5")
    assert abs(balance(superuser.user.pk) - 50_000) == 5


@pytest.mark.parametrize("action", ["grant", "deduct"])
def test_a_closed_account_is_refused_under_its_new_username(cashier, action):
    gone, other = make_user(), make_user()
    close_account(gone)
    assert "closed account is closed too" in errors(cashier.move(action, [other, gone.username], "5"))
    assert [balance(gone.pk), balance(other.pk)] == [50_000, 50_000]


def test_a_moderator_does_not_decide_a_hand_that_holds_their_wager(moderator, superuser):
    rival = make_user()
    game = live_game(users=[moderator.user, rival])
    for action, *arguments in (
        ("void_hand", game.hand["id"]),
        ("remove_player", game.table.pk, rival.pk),
        ("suspend", rival.pk),
        ("ban", rival.pk),
    ):
        assert "Your own chips are at stake" in errors(moderator.send(action, *arguments))
    rival.refresh_from_db()
    assert rival.is_active and not rival.is_suspended and game.balances() == [30_000, 30_000]
    moderator.do("mute", rival.pk)
    moderator.do("suspend", live_game().users[0].pk)
    superuser.do("void_hand", game.hand["id"])
    moderator.do("ban", rival.pk)


@pytest.mark.parametrize(("count", "amount"), [(1, "10tr"), (2, "5tr")])
def test_a_very_large_grant_wants_its_total_typed(cashier, count, amount):
    players = [make_user() for _ in range(count)]
    form = {"players": "\n".join(map(str, players)), "amount": amount, "token": uuid4()}
    preview = cashier.send("grant", **form)
    assert "very large grant: 10,000,000 chips" in shown(preview)
    form["confirm"] = preview.context["confirmation"]
    for total in ("", "1tr", "many"):
        assert "Type the grant's total" in errors(cashier.send("grant", total=total, **form))
    assert not StaffAction.objects.exists()
    cashier.do("grant", total="10.000.000", **form)
    assert sum(balance(player.pk) - 50_000 for player in players) == 10_000_000


def test_a_grant_just_below_is_confirmed_once(cashier):
    assert cashier.move("grant", [make_user()], "9999999").status_code == 302
