"""Reading each player's hands again for the milestones that are stored."""

from collections.abc import Iterator

from games.features.milestones import earning
from games.features.milestones.deeds import DEEDS
from games.features.milestones.models import Milestones
from games.models import Participant
from games.plumbing import auditing

BATCH = 50


def problems() -> Iterator[str]:
    return auditing.in_batches(Milestones.objects.all(), BATCH, _problems_of)


def _problems_of(user_ids: list[int]) -> Iterator[str]:
    for own in Milestones.objects.filter(pk__in=user_ids).order_by("pk"):
        played = Participant.objects.filter(user=own.user_id, number__lte=own.counted)
        if own.earned != (should := earning.first_hands(played, list(DEEDS))[0]):
            yield f"Player {own.user_id} has the milestones {own.earned}, but the hands give {should}."
