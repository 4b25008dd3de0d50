import pytest

from games.features.ratings import upgrade
from games.features.ratings.models import RatingChange
from games.models import Participant
from tests.support.game import Game


@pytest.mark.django_db
def test_an_upgrade_that_was_cut_short_after_the_ratings_is_still_due():
    Game(2).quick_hand()
    assert RatingChange.objects.exists() and not upgrade.is_due()
    Participant.objects.update(provisional=None)
    assert upgrade.is_due()
    upgrade.after_migrating(plan=[])
    assert not upgrade.is_due() and Participant.objects.filter(provisional=True).count() == 2
