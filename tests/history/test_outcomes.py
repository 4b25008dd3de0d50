import pytest

from games.models import Participant
from tests.history.conftest import browser_of
from tests.support.game import Game, make_program, make_user
from tests.support.pages import shown


def found(user, **query):
    return [row.player.hand_id for row in browser_of(user).get("/history/", query).context["page"].rows]


@pytest.mark.parametrize(
    ("net", "filed", "word"), [(1, "gained", "Gained"), (0, "even", "Broke even"), (-1, "lost", "Lost")]
)
def test_one_who_was_not_first_out_is_filed_by_what_they_made(net, filed, word):
    game = Game(2, stake=0)
    hand_id, (first, second) = game.quick_hand(), game.users
    Participant.objects.filter(user=second).update(cards=net)
    outcomes = ("won", "gained", "even", "lost", "voided")
    assert [outcome for outcome in outcomes if found(second, outcome=outcome)] == [filed]
    assert found(first, outcome="won") == [hand_id] and not found(first, outcome="gained")
    assert f"{word} {first.name}" in shown(browser_of(second).get("/history/", {"stake": 0}))
    assert f",0,{word},{net}," in browser_of(second).get("/my-data/history.csv").getvalue().decode()


def test_any_bot_includes_bot_accounts():
    user = make_user("An")
    against_a_program = Game(users=[user, make_program("Sâu")], programs=True).quick_hand()
    for word in ("bot", "Máy", "(bot)", "program"):
        assert found(user, opponent=word) == [against_a_program]
    person = Game(users=[make_user("Cúc"), make_user("Lan")])
    person.quick_hand()
    assert found(person.users[0], opponent="bot") == []
