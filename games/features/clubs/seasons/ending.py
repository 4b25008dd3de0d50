"""Ending a season, giving its places for good, and starting the next."""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.clubs.locking import as_leader
from games.features.clubs.models import Club
from games.features.clubs.seasons import locking, season_queries
from games.features.clubs.seasons.models import Season, SeasonResult, SeasonTotal
from games.models import Hand, Participant
from games.refusals import Refusal


def end_season(club_id: int, leader: User, number: int) -> None:
    """Naming the season keeps a form that is sent again from ending the next one."""
    with as_leader(club_id, leader) as club:
        season = locking.current_season(club_id)
        if season is None or season.number != number:
            raise Refusal("stale", _("That season has already ended."))
        if not has_hands(season):
            raise Refusal(
                "no_hands", _("No hand has been played in this season, so there is nothing to end.")
            )
        give_places(season)
        start(club, number + 1)


def has_hands(season: Season) -> bool:
    return SeasonTotal.objects.filter(season=season).exists()


def has_hand_in_play(season: Season) -> bool:
    """At any of the club's tables, with the season's scoring and without a bot."""
    bots = Participant.objects.filter(Q(user=None) | Q(user__is_bot=True), hand=OuterRef("pk"))
    unsettled = Hand.objects.filter(table__club=season.club_id, settled_at=None)
    return unsettled.filter(~Exists(bots), players__scoring=season.scoring).exists()


def end_after_its_hands(season: Season) -> None:
    """For when no later season can take the hands in play. Its places wait until they are settled."""
    if not has_hand_in_play(season):
        give_places(season)
    elif season.ended_at is None:
        season.ended_at = timezone.now()
        season.save(update_fields=["ended_at"])


def insert_ended(club_id: int, scoring: str) -> Season:
    """A season before the current one, for a hand that no other can take.

    A table takes a club's change just after it is stored, and may deal once more in between.
    """
    latest = season_queries.latest(club_id)
    if is_current := latest.ended_at is None:
        Season.objects.filter(pk=latest.pk).update(number=latest.number + 1)
    return Season.objects.create(
        club_id=club_id,
        number=latest.number if is_current else latest.number + 1,
        scoring=scoring,
        started_at=(now := timezone.now()),
        ended_at=now,
        after_result=newest_result(),
    )


def give_places(season: Season) -> None:
    placed = [
        SeasonTotal(pk=total.pk, place=place) for place, total in season_queries.standings(season) if place
    ]
    SeasonTotal.objects.bulk_update(placed, ["place"])
    season.ended_at = season.ended_at or timezone.now()
    season.last_result, season.places_given = newest_result(), len(placed)
    season.save(update_fields=["ended_at", "last_result", "places_given"])


def start(club: Club, number: int) -> None:
    Season.objects.create(club=club, number=number, scoring=club.scoring.name, after_result=newest_result())


def newest_result() -> int:
    """A club's results are stored under its seasons' lock, so its later ones get higher ids than this."""
    return SeasonResult.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
