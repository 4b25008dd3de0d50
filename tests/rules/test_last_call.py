import pytest

from games.rules import LAST_CALL_SECONDS, PASS, TIMEOUT, Position, parse_cards
from tests.support.game import PLAIN

from .support import FOUR_PAIRS, HIGHER_FOUR_PAIRS, QUAD, THREE_PAIRS, after, bill, refusal, start, texts

EIGHT_CARDS = "3D 4D 5D 6D 8D KS KC AS"


def last_pass(lead="3S", pile="2S", early=f"{FOUR_PAIRS} KD", late="KH", owner="3H", **rules):
    """Seat 1 passes early, seat 2 plays the pile, and seat 0 is the last to pass."""
    return after(start(f"{lead} {late}", early, f"{pile} {owner}", **rules), lead, PASS, pile, PASS)


def test_a_last_call_keeps_the_pile_and_is_nobodys_turn():
    position = last_pass()
    assert (position.last_call, position.turn, position.over, LAST_CALL_SECONDS) == (True, None, False, 5)
    assert (position.pile.text, position.pile_seat, position.pile_step, position.step) == ("2S", 2, 3, 4)
    assert [texts(position.legal_plays(seat)) for seat in range(3)] == [[], [FOUR_PAIRS], []]
    assert not any(position.can_pass(seat) for seat in range(3))


@pytest.mark.parametrize(
    ("lead", "pile", "called"),
    [
        ("3S", "2S", True),
        ("3S 3C", "2S 2C", True),
        ("2S", THREE_PAIRS, True),
        ("2S", QUAD, True),
        ("2S", HIGHER_FOUR_PAIRS, True),
        ("3S", "AH", False),
        ("3S 3C", "AD AH", False),
        ("7S 7C 7D", "2S 2C 2D", False),
    ],
)
def test_only_a_pile_that_four_pairs_could_beat_gets_a_last_call(lead, pile, called):
    assert last_pass(lead, pile, early=EIGHT_CARDS).last_call is called


def test_it_depends_on_how_many_cards_are_held_and_not_on_which():
    assert last_pass(early=EIGHT_CARDS).last_call
    assert not last_pass(early=EIGHT_CARDS[3:]).last_call


def test_a_player_who_had_a_turn_since_the_pile_gets_none():
    position = last_pass(early="KD", late=FOUR_PAIRS)
    assert (position.last_call, position.turn) == (False, 2)
    assert refusal(position, 0, FOUR_PAIRS) == "not_your_turn"


def test_but_may_use_the_last_call_that_another_gets():
    assert last_pass(early=EIGHT_CARDS, late=f"{FOUR_PAIRS} KH").apply(0, FOUR_PAIRS).turn == 2


def test_a_chop_ends_it_and_the_one_chopped_may_answer():
    position = last_pass().apply(1, FOUR_PAIRS)
    assert (position.last_call, position.turn, position.passed) == (False, 2, {0})
    assert bill(after(position, PASS, "KD"))[0] == (2, 1, 3, "chop")


@pytest.mark.parametrize("action", [PASS, TIMEOUT, "KD"])
def test_nothing_else_is_accepted_from_the_others(action):
    assert refusal(last_pass(), 1, action) == "not_your_turn"


def test_closing_it_is_no_action_and_the_piles_owner_leads():
    position = last_pass().close_last_call()
    assert (position.step, position.turn, position.pile, position.passed) == (4, 2, None, set())
    assert position.close_last_call() is position
    assert refusal(position, 1, FOUR_PAIRS) == "not_your_turn"


def test_for_the_referee_the_next_leaders_action_ends_it():
    position = last_pass(owner=f"3H {HIGHER_FOUR_PAIRS}")
    for action in ("3H", TIMEOUT, HIGHER_FOUR_PAIRS):
        assert position.apply(2, action) == position.close_last_call().apply(2, action)
    assert not position.apply(2, HIGHER_FOUR_PAIRS).trick[-1].chop
    assert refusal(position, 2, PASS) == "cannot_pass"


def test_a_chop_in_the_last_call_extends_the_chain():
    position = after(last_pass("2H", QUAD), (1, FOUR_PAIRS), PASS, "KD")
    assert [line for line in bill(position) if "chop" in line] == [(2, 1, 18, "chop")]


def test_an_unused_last_call_leaves_the_chain_to_be_paid_once():
    position = after(last_pass("2H", QUAD), (2, "3H"))
    assert [line for line in bill(position) if "chop" in line] == [(0, 2, 6, "chop")]


def test_there_is_none_without_chops_out_of_turn():
    assert not last_pass(chop_out_of_turn=False).last_call


def test_there_is_none_when_passes_do_not_lock_because_everyone_gets_a_turn():
    position = last_pass(pass_locks=False)
    assert (position.turn, after(position, PASS).turn) == (1, 2)


def test_an_early_pass_is_remembered_through_the_passes_that_follow_the_two():
    position = Position.start([parse_cards(cards) for cards in PLAIN], 1, opening=True)
    for seat, action in [(1, "3C"), (2, "pass"), (3, "2H"), (0, "pass"), (1, "pass")]:
        position = position.apply(seat, action)
    assert position.last_call
