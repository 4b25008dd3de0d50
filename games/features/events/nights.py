"""A club's event, which is called a night: who may open it, who runs it, and what it takes from its club."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.features.clubs.models import Club, Member
from games.features.events import removing
from games.features.events.models import Entrant, Event
from games.refusals import Refusal

MOST_UNPLAYED = 8  # weekly nights in a row, after which their series stops


def check_may_open(event: Event, user_id: int | None) -> None:
    if event.club_id and not Member.objects.of(event.club_id, user_id):
        raise Refusal("not_member", _("This event belongs to a club, and only its members can open it."))


def is_leader(club_id: int, user_id: int | None) -> bool:
    return Member.objects.leaders().filter(club=club_id, user=user_id or 0).exists()


def check_may_schedule(club: Club, user_id: int) -> None:
    if not is_leader(club.pk, user_id):
        raise Refusal("not_leader", _("Only a leader of the club can do that."))
    if club.is_closed:
        raise Refusal("club_closed", _("This club has closed."))


def terms_of(club: Club) -> dict[str, Any]:
    """A night has no organiser, since any leader runs it and it outlasts the one who scheduled it."""
    return {"club": club, "house_rules": club.house_rules, "programs": club.programs, "listed": False}


def is_outdated(event: Event) -> bool:
    """Its club has closed, or has changed its scoring since the night began."""
    if event.club is None:
        return False
    return event.club.is_closed or (event.phase != Event.Phase.OPEN and event.scoring != event.club.scoring)


def is_last_chance(event: Event) -> bool:
    """Too few came to the nights before this one, so its series goes on only if it is started or skipped."""
    if not (event.club_id and event.weekly and event.weekly_since):
        return False
    series = Event.objects.filter(
        Q(pk=event.first_id) | Q(origin=event.first_id), weekly_since=event.weekly_since
    )
    earlier = series.filter(pk__lt=event.pk).order_by("-pk")[: MOST_UNPLAYED - 1]
    return sum(night.lapsed_at is not None and not night.round for night in earlier) == MOST_UNPLAYED - 1


def _former_members(event: Event) -> QuerySet[Entrant]:
    """Entrants who are no longer in the club. A ban only keeps them from being seated, as in any event."""
    members = Member.objects.filter(club=event.club_id, status=Member.Status.ACTIVE).values("user")
    entered = event.entrants.filter(user__closed_at=None).exclude(status=Entrant.Status.REMOVED)
    return entered.exclude(user__in=members)


def follow_club(event: Event) -> None:
    """A night is for those who are members now, and follows its club's terms until it starts."""
    if event.club is None:
        return
    for entrant in _former_members(event).annotate(rounds=Count("pairings")):
        if entrant.rounds:
            removing.remove(event, entrant.pk)
        else:
            entrant.delete()
        event.version += 1
    if is_outdated(event):
        event.ending = True
    elif event.phase == Event.Phase.OPEN:
        event.house_rules, event.programs = event.club.house_rules, event.club.programs
        if not event.programs and event.entrants.filter(user__is_bot=True).delete()[0]:
            event.version += 1
