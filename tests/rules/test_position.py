import pytest

from games.rules import PASS, TIMEOUT

from .support import FOUR_PAIRS, HIGHER_FOUR_PAIRS, THREE_PAIRS, after, bill, refusal, start, texts


def test_a_hand_starts_with_the_lead_and_no_pile():
    position = start("3S 4S", None, "5S", lead=2)
    assert (position.playing, position.hands[1], position.step, position.turn) == ((0, 2), 0, 0, 2)
    assert (position.pile, position.pile_seat, position.pile_step, position.trick) == (None, None, 0, ())
    assert (position.over, position.last_call, position.result()) == (False, False, None)


def test_a_position_cannot_be_changed():
    with pytest.raises(AttributeError):
        start("3S", "4S").turn = 1


def test_the_leader_may_not_pass():
    position = start("3S 4S", "5S")
    assert refusal(position, 0, PASS) == "cannot_pass"
    assert not position.can_pass(0)
    assert [after(position, "3S").can_pass(seat) for seat in (0, 1)] == [False, True]


def test_who_passes_is_out_of_the_trick():
    position = after(start("3S 6S 7S", "KS KC", "4S 9S 10S"), "3S", PASS, "4S", "6S")
    assert (position.turn, position.passed) == (2, {1})
    assert refusal(position, 1, "KS") == "not_your_turn"


def test_when_all_others_have_passed_the_piles_owner_leads():
    position = after(start("3S 6S", "4S KC", None, "9S"), "3S", "4S", PASS)
    assert (position.pile.text, position.pile_seat, position.pile_step, position.step) == ("4S", 1, 2, 3)
    position = after(position, PASS)
    assert (position.turn, position.pile, position.passed, position.trick) == (1, None, set(), ())


def test_the_hand_ends_with_the_last_card_even_a_two_that_could_be_chopped():
    position = after(start("2S", f"{FOUR_PAIRS} 3D"), "2S")
    assert (position.over, position.winner, position.turn, position.last_call) == (True, 0, None, False)
    assert (position.pile.text, position.legal_plays(1), position.can_pass(1)) == ("2S", [], False)
    assert position.close_last_call() is position
    assert refusal(position, 1, FOUR_PAIRS) == "hand_over"


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (0, "KS", "not_your_turn"),
        (0, PASS, "not_your_turn"),
        (0, TIMEOUT, "not_your_turn"),
        (2, "3S", "not_your_turn"),
        (9, "3S", "not_your_turn"),
        (-1, "3S", "not_your_turn"),
        (1, "KS 4S", "not_your_cards"),
        (1, "9S 9S", "not_your_cards"),
        (1, "1X", "not_your_cards"),
        (1, "3S 4S", "not_a_combination"),
        (1, "", "not_a_combination"),
        (1, "3S", "does_not_beat"),
        (1, "9S 9C", "does_not_beat"),
    ],
)
def test_an_action_gets_the_first_error_that_applies(seat, action, code):
    assert refusal(after(start("8S KS", "3S 4S 9S 9C", None), "8S"), seat, action) == code


class TestTimeouts:
    def test_a_timeout_on_a_pile_is_a_pass(self):
        position = after(start("3S 4S", "5S", "6S"), "3S")
        assert position.timeout_action() == TIMEOUT
        assert after(position, TIMEOUT) == after(position, PASS)

    def test_a_leader_who_times_out_gives_the_lead_away_and_may_still_answer(self):
        position = after(start("9S 10S", None, "5S 6S"), TIMEOUT)
        assert (position.turn, position.step, position.pile, position.passed) == (2, 1, None, set())
        assert after(position, "5S", "9S").pile_seat == 0

    def test_when_all_the_others_lost_the_lead_the_last_one_plays_their_lowest_card(self):
        position = after(start("3S 4S", "5S", "9H 9C KS"), TIMEOUT)
        assert position.timeout_action() == TIMEOUT
        position = after(position, TIMEOUT)
        assert position.timeout_action() == "9C"
        assert refusal(position, 2, TIMEOUT) == "cannot_pass"
        assert texts(position.legal_plays(2)) == ["9C", "9H", "KS", "9C 9H"]

    def test_a_play_starts_the_count_of_lost_leads_again(self):
        position = after(start("3S 4S", "5S 6S"), TIMEOUT, "5S")
        assert position.timeout_action() == TIMEOUT
        assert after(position, TIMEOUT, TIMEOUT).timeout_action() == "3S"


class TestChopsOutOfTurn:
    def position(self, **rules):
        """Seats 1 and 2 have passed, and seat 0 must answer a 2."""
        hands = f"3S 3C {HIGHER_FOUR_PAIRS}", f"{FOUR_PAIRS} 3D", f"KS KC KD KH {THREE_PAIRS}", "2S 3H"
        return after(start(*hands, **rules), "3S", PASS, PASS, "2S")

    def test_four_pairs_chop_even_after_passing_and_other_passes_stand(self):
        assert texts(self.position().legal_plays(1)) == [FOUR_PAIRS]
        position = self.position().apply(1, FOUR_PAIRS)
        assert (position.turn, position.passed, position.trick[-1].chop) == (3, {2}, True)

    def test_the_chopper_is_back_in_the_trick(self):
        assert after(self.position(), (1, FOUR_PAIRS), PASS, HIGHER_FOUR_PAIRS).turn == 1

    def test_lesser_bombs_wait_for_their_turn(self):
        assert self.position().legal_plays(2) == []
        assert refusal(self.position(), 2, "KS KC KD KH") == "not_your_turn"
        assert refusal(self.position(), 2, THREE_PAIRS) == "not_your_turn"

    def test_four_pairs_that_do_not_beat_or_are_not_held_are_out_of_turn(self):
        assert refusal(self.position(), 2, FOUR_PAIRS) == "not_your_turn"
        assert refusal(self.position(), 1, f"{FOUR_PAIRS} 8S") == "not_your_turn"
        assert refusal(after(self.position(), HIGHER_FOUR_PAIRS), 1, FOUR_PAIRS) == "not_your_turn"

    def test_nobody_chops_their_own_pile_or_a_lead(self):
        position = start(f"2S {FOUR_PAIRS}", "3S", f"{HIGHER_FOUR_PAIRS} 3C")
        assert refusal(position, 2, HIGHER_FOUR_PAIRS) == "not_your_turn"
        assert refusal(after(position, "2S"), 0, FOUR_PAIRS) == "not_your_turn"

    def test_a_chop_out_of_turn_may_win_the_hand(self):
        position = after(start("2H 3S", "4S", FOUR_PAIRS), "2H", (2, FOUR_PAIRS))
        assert bill(position) == [(0, 2, 6, "chop"), (0, 2, 1, "cards_left"), (1, 2, 1, "cards_left")]

    def test_a_house_rule_makes_four_pairs_wait(self):
        position = self.position(chop_out_of_turn=False)
        assert (position.legal_plays(1), refusal(position, 1, FOUR_PAIRS)) == ([], "not_your_turn")
        assert after(position, PASS).turn == 3
        assert after(position, HIGHER_FOUR_PAIRS).pile_seat == 0
