import hashlib
import random
from collections import Counter

import pytest

from games.rules import commitment, fair_deal
from games.rules.deal import _below

from .support import places


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment(b"\x07" * 32) == hashlib.sha256(b"\x07" * 32).hexdigest()


def test_every_card_is_as_likely_in_every_seat():
    rng = random.Random(5)
    # One server seed throughout: the players' seeds alone must be enough to shuffle.
    deals = [fair_deal(bytes(32), ["", str(rng.random()), "", ""], range(4)) for _ in range(4000)]
    counts = Counter((seat, card) for deal in deals for seat in range(4) for card in places(deal.hands[seat]))
    assert 100 < chi_square(counts, 4 * 52) < 220  # About 156 when fair, give or take 18.


@pytest.mark.parametrize("playing", [[1, 3], [0, 2, 3], [0, 1, 2, 3]])
def test_every_player_is_as_likely_to_lead(playing):
    rng = random.Random(6)
    counts = Counter(fair_deal(rng.randbytes(32), [""] * 4, playing).lead for _ in range(1200))
    assert sorted(counts) == playing
    assert chi_square(counts, len(playing)) < 11


def test_a_seats_cards_do_not_depend_on_who_else_plays():
    full, two = (fair_deal(bytes(32), [""] * 4, playing) for playing in ([0, 1, 2, 3], [3, 1]))
    assert two.hands == (None, full.hands[1], None, full.hands[3])
    assert two == fair_deal(bytes(32), [""] * 4, [1, 3])


def test_words_that_would_favour_low_numbers_are_skipped():
    limit = 2**32 - 48  # The last multiple of 52.
    assert _below(52, iter([2**32 - 1, limit, limit - 1])) == 51
