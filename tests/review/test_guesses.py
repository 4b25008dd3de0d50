from random import Random

import pytest

from games.bots import position_of
from games.bots.levels import PLANNERS
from games.bots.view import View
from games.review.guesses import GREEDY, Guesses
from games.rules import parse_cards
from tests.bots.hands import position, random_steps

HAND = "3C 3D 4C 4D 6C 6D 8C 8D 10C JC QC KC"


def guessed(view, count):
    view = View.from_json(view)
    guesses = Guesses(view, PLANNERS[view.now.rules.scoring], Random(1))
    for _ in range(count):
        guesses.walk(20)
        yield guesses.current()


@pytest.mark.parametrize(("scoring", "step"), [("cards", 12), ("places", -1), ("places", -6)])
def test_a_guessed_deal_keeps_the_counts_and_uses_only_unseen_cards(scoring, step):
    for seed in range(6):
        record, now = list(random_steps(seed, scoring))[step]
        seat = now.close_last_call().turn
        played = sum(filter(None, record.deal)) ^ sum(now.hands)
        for deal, _ in guessed(position_of(record, seat), 5):
            assert [hand.bit_count() for hand in deal] == [now.hands[s].bit_count() for s in now.playing]
            assert deal[now.playing.index(seat)] == now.hands[seat]
            assert (sum(deal) + played).bit_count() == 13 * len(deal)


def test_a_player_who_passes_with_an_opponent_nearly_out_is_guessed_to_hold_nothing_higher():
    actions = [[0, "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"], [1, "pass"], [0, "AH"], [1, "pass"]]
    twos = parse_cards("2S 2C 2D 2H")
    # Dealt blindly, four hands in five would hold a 2.
    assert sum(bool(deal[1] & twos) for deal, _ in guessed(position(0, "3C", actions), 100)) < 30


def test_a_player_who_held_back_a_lower_answer_is_never_taken_for_greedy():
    def greedy_guesses(first, second):
        view = position(0, HAND, [[0, "3S"], [1, first], [0, "pass"], [1, second]])
        return sum(styles[1] is GREEDY for _, styles in guessed(view, 50))

    assert greedy_guesses("9H", "5S") == 0
    assert greedy_guesses("4S", "5S") > 0
