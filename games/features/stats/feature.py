from games.features.stats import audit, counting
from games.features.stats.models import Rivalry, Standing
from games.play import events
from games.registry import Feature

FEATURE = Feature(
    subscribers=[(events.HandSettled, counting.count_hand)],
    audits=[audit.problems],
    hand_audits=[audit.player_problems],
    kept=[Standing, Rivalry],  # They follow from the hands.
)
