"""A player's clubs, and a club's people."""

from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When

from games.features.clubs.models import Member


def memberships_of(user_id: int, *statuses: str) -> QuerySet[Member]:
    """Open clubs first, by name. Each row has its club's number of `people`."""
    counted = Member.objects.current().filter(club=OuterRef("club")).values("club").annotate(n=Count("pk"))
    own = Member.objects.filter(user=user_id, status__in=statuses).select_related("club")
    order = (Case(When(club__closed_at=None, then=0), default=1), "club__search_name", "club")
    return own.annotate(people=Subquery(counted.values("n"))).order_by(*order)


def is_own_code(user_id: int, code: str) -> bool:
    return Member.objects.current().filter(user=user_id, club__code=code).exists()


def members_of(club_id: int, status: str = Member.Status.ACTIVE) -> QuerySet[Member]:
    """Leaders first, by name."""
    members = Member.objects.filter(club=club_id, status=status, user__is_active=True).select_related("user")
    return members.order_by("role", "user__search_name", "pk")
