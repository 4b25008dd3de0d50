"""Every search takes Vietnamese as it is typed, on either database."""

import unicodedata

import pytest

from accounts.models import User
from games.features.chat.models import ChatMessage, ChatReport
from games.models import Table
from ledger.accounts import balance
from tests.accounts.conftest import namesakes
from tests.backoffice.conftest import live_game
from tests.support.game import make_user


def test_a_reason_is_found_in_any_letter_case_with_or_without_diacritics(moderator):
    moderator.do("mute", make_user().pk, reason="Đền  bù ván hòa 100%")
    moderator.do("mute", make_user().pk, reason="khác")
    for typed in ("đền", "ĐỀN BÙ", "den bu", "hoà", unicodedata.normalize("NFD", "đền"), "%"):
        found = moderator.listed("backoffice_staffaction", q=typed)
        assert [entry.reason for entry in found] == ["Đền bù ván hòa 100%"], typed


@pytest.mark.parametrize(
    "model", ["accounts_user", "games_table", "games_hand", "games_chatreport", "backoffice_staffaction"]
)
def test_every_list_finds_a_player_however_the_name_is_typed(moderator, model):
    game = live_game()
    user = User.objects.get(pk=game.users[0].pk)
    user.username = "Đỗ Thúy Hòa"
    user.save()
    message = ChatMessage.objects.create(table=game.table, user=user, seat=0, text="x")
    ChatReport.objects.create(message=message, reporter=game.users[1])
    moderator.do("mute", user.pk)
    for typed in ("đỗ thuý hoà", "ĐỖ THÚY HÒA", "do thuy hoa", unicodedata.normalize("NFD", "Hoà")):
        assert len(moderator.listed(model, q=typed)) == 1, typed
    for typed in ("Bình", "\u0301", "%"):
        assert moderator.listed(model, q=typed) == [], typed


def test_chips_go_to_the_namesake_who_is_spelled_as_typed_and_once_to_each(cashier):
    first, second = namesakes()
    single = make_user("Khỏe")
    cashier.move("grant", ["thuý hoà", "Khoẻ", "Khỏe"], 5)
    cashier.move("grant", ["Thúy Hòa", "Thuý Hoà"], 10)
    assert [balance(user.pk) for user in (first, second, single)] == [50_010, 50_015, 50_005]


@pytest.mark.parametrize("model", ["games_table", "games_hand"])
def test_a_code_is_found_as_telex_changed_it(moderator, model):
    Table.objects.filter(code=live_game().code).update(code="AJUVGC")
    assert len(moderator.listed(model, q="ẠUVGC")) == 1
