"""Checking that each drill is a mistake in a review of its own player's."""

from collections.abc import Iterator

from games.features.coach.models import Drill
from games.plumbing import auditing


def problems() -> Iterator[str]:
    return auditing.in_batches(Drill.objects.all(), 500, _problems_of)


def _problems_of(drill_ids: list[int]) -> Iterator[str]:
    for drill in Drill.objects.filter(pk__in=drill_ids).order_by("pk").select_related("review__player"):
        if not _fits(drill):
            yield f"Hand {drill.review.player.hand_id}: its drill at step {drill.step} fits no mistake."


def _fits(drill: Drill) -> bool:
    try:
        steps = [made["step"] for made in (drill.review.line or {})["decisions"] if made["mistake"]]
    except (LookupError, TypeError):
        return False
    return drill.user_id == drill.review.user_id and drill.step in steps
