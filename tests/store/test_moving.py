import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Hand
from games.play import staff
from games.plumbing import push
from games.store import cache, table_queries, writer
from tests.support import send
from tests.support.game import CHOPPING, FOUR_PAIRS, RUN, Game, make_user, refusal


@pytest.fixture
def game():
    game = Game()
    game.deal()
    return game


@pytest.fixture
def last_call():
    """Seat 1 passed before seat 3's 2, and seats 0 and 2 after it."""
    game = Game()
    game.deal(CHOPPING)
    game.acts("3S", "pass", "4C", "2H", "pass", "pass")
    return game


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (0, "pass", "cannot_pass"),
        (1, "3C", "not_your_turn"),
        (0, "3C", "not_your_cards"),
        (0, "3S 3S", "not_your_cards"),
        (0, "3S 4S", "not_a_combination"),
    ],
)
def test_an_illegal_move_gets_its_code_and_changes_nothing(game, seat, action, code):
    before = game.state()
    assert refusal(game.act, seat, action) == code
    assert game.state() == before


def test_cards_are_stored_in_order_however_they_were_sent(game):
    game.act(0, "5s  3S 4s")
    assert Hand.objects.get().actions == [[0, "3S 4S 5S"]]
    assert refusal(game.act, 1, "2C") == "does_not_beat"


def test_a_move_for_another_position_is_stale(game):
    game.act(0, "3S")
    assert refusal(game.act, 1, "4C", step=0) == "stale"
    assert refusal(game.act, 1, "4C", step=2) == "stale"
    assert refusal(game.act, 1, "4C", hand="another") == "stale"


def test_a_spectator_cannot_move(game):
    assert refusal(send.move, game.code, make_user().pk, "a", game.hand["id"], 0, "3S") == "not_seated"


def test_a_resent_move_is_accepted_and_not_applied_twice(game):
    for _ in range(2):
        game.act(0, "3S", command_id="same", step=0)
    game.act(1, "4C", command_id="same")  # another player's id is another command
    assert Hand.objects.get().actions == [[0, "3S"], [1, "4C"]]


@pytest.mark.sqlite
def test_another_move_under_a_used_id_is_refused_and_not_acknowledged():
    game = Game(2)
    game.deal()
    game.act(0, "3S 3H", command_id="1")
    game.act(1, "pass", command_id="1")
    game.act(0, "3h 3♠", command_id="1", step=0)
    game.act(1, "pass", command_id="1", step=1)
    for other in "4S", "4S 4S", "pass":
        assert refusal(game.act, 0, other, command_id="1") == "bad_message"
    assert game.hand["step"] == 2


def test_the_winning_move_can_be_resent_after_the_next_deal():
    game = Game(2)
    game.deal()
    game.acts(RUN, "pass", "3H", "pass")
    first = game.hand["id"]
    game.act(0, "2S", command_id="win")
    assert refusal(game.act, 1, "2C") == "hand_over"
    game.settle()
    game.deal()
    game.act(0, "2S", command_id="win", hand=first, step=4)
    assert game.hand["step"] == 0
    assert refusal(game.act, 0, "2S", hand=first, step=4) == "stale"
    assert refusal(game.act, 0, "3S", command_id="win", hand=first, step=4) == "bad_message"


def test_a_chop_out_of_turn_is_stale_only_if_the_pile_has_changed():
    game = Game()
    game.deal(CHOPPING)
    game.acts("3S", "pass", "2C")
    on_black_two = game.hand["step"]
    game.acts("2H")
    on_red_two = game.hand["step"]
    game.acts("pass")
    assert game.state(1)["hand"]["plays"] == [FOUR_PAIRS]
    assert refusal(game.act, 1, FOUR_PAIRS, step=on_black_two) == "stale"
    game.act(1, FOUR_PAIRS, step=on_red_two)
    assert (game.hand["pile"], game.hand["turn"]) == ({"seat": 1, "cards": FOUR_PAIRS}, 2)


def test_in_a_last_call_only_a_chop_is_accepted(last_call):
    assert (last_call.hand["turn"], last_call.hand["last_call"]) == (None, True)
    for seat, action in [(3, "4H"), (3, "pass"), (1, "pass"), (1, "3H"), (0, "2S")]:
        assert refusal(last_call.act, seat, action) == "not_your_turn"
    last_call.act(1, FOUR_PAIRS)
    assert (last_call.hand["turn"], last_call.hand["last_call"]) == (3, False)


def test_a_last_call_ends_five_seconds_after_the_pile_and_then_the_leaders_time_starts(last_call, wait):
    wait(4.9)
    assert last_call.hand["last_call"]
    wait(0.2)
    state = last_call.state()
    assert (state["hand"]["turn"], state["hand"]["pile"]) == (3, None)
    assert state["hand"]["deadline"] == state["now"] + 30
    assert refusal(last_call.act, 1, FOUR_PAIRS) == "stale"


def test_there_is_no_last_call_when_the_five_seconds_have_already_gone(wait):
    game = Game()
    game.deal(CHOPPING)
    game.acts("3S", "pass", "4C", "2H", "pass")
    wait(5)
    game.acts("pass")
    assert game.hand["turn"] == 3


def test_a_table_that_another_process_moved_on_matches_one_read_afresh(wait):
    game = Game()
    game.deal(CHOPPING)

    def elsewhere(action, *args):
        ours = table_queries.current(game.code)
        action(*args)
        cache.drop(game.code)
        expected = table_queries.current(game.code)
        cache.keep(ours)
        with CaptureQueriesContext(connection) as queries:
            assert table_queries.current(game.code).but(hand=None) == expected.but(hand=None)
        assert not any("games_seat" in query["sql"] for query in queries)  # It caught up, and did not reload.
        assert table_queries.current(game.code).hand.but(dealt_at=0) == expected.hand.but(dealt_at=0)

    elsewhere(game.acts, "3S", "pass", "4C", "2H", "pass", "pass")
    elsewhere(wait, 5)
    elsewhere(game.acts, "4H")


def test_a_change_that_fails_leaves_nothing_behind(game):
    before = game.state()
    with pytest.raises(RuntimeError), writer.editing(game.code) as edit:
        edit.run(staff.close, "")
        raise RuntimeError
    assert game.state() == before


def test_a_failed_push_does_not_fail_the_move(game, monkeypatch):
    monkeypatch.setattr(push, "send_here", lambda *_: 1 / 0)
    game.act(0, "3S")
    assert game.hand["step"] == 1


def test_a_move_takes_three_queries(game):
    hand_id = game.hand["id"]
    with CaptureQueriesContext(connection) as queries:
        send.move(game.code, game.users[0].pk, "a", hand_id, 0, "3S")
    statements = [sql.split()[0] for query in queries for sql in query["sql"].split("; ")]
    assert [word for word in statements if word not in ("BEGIN", "COMMIT", "PRAGMA")] == [
        "SELECT",
        "UPDATE",
        "UPDATE",
    ]
