from games import audit
from games.models import Hand
from harness import past
from tests.history.conftest import fair_hand


def test_the_hands_that_benchmarks_store_in_bulk_are_as_whole_as_played_ones(game):
    past.store_hands(60)
    fair_hand(game)
    assert Hand.objects.count() == 61
    assert audit.run() == []
