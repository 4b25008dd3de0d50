"""Passing a guest's membership and results to the account that they use now.

Neither account is changed, and no role is passed. Every member is shown who did it.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.clubs import membership
from games.features.clubs.locking import as_leader
from games.features.clubs.models import Club, Member
from games.features.clubs.seasons import counting, locking
from games.features.clubs.seasons.arithmetic import EveningFigures, HeadToHeadFigures
from games.features.clubs.seasons.models import (
    EveningTotal,
    Handover,
    HeadToHead,
    Season,
    SeasonResult,
    SeasonTotal,
)
from games.models import Participant
from games.refusals import Refusal

MOST_A_SEASON = 100


def guests(club_id: int) -> QuerySet[User]:
    """Those who have something to pass on. Anyone with a password can sign in again instead."""
    members = Member.objects.filter(club=club_id, status=Member.Status.ACTIVE).values("user")
    players = SeasonTotal.objects.filter(season__club=club_id, season__places_given=None).values("user")
    return User.objects.filter(Q(pk__in=members) | Q(pk__in=players), is_guest=True, is_active=True)


def heirs(club_id: int) -> QuerySet[User]:
    """Only somebody who has joined the club, or has asked to, can be given a place in it."""
    members = Member.objects.filter(membership.HOLDS_A_PLACE, club=club_id).values("user")
    return User.objects.filter(pk__in=members, is_active=True, is_bot=False)


def check(club_id: int, leader: User, old: User, new: User) -> None:
    if old == new:
        raise Refusal("bad_message", _("Choose two different people."))
    if new == leader:
        raise Refusal("own_results", _("You cannot pass results to yourself. Ask another leader."))
    if not guests(club_id).filter(pk=old.pk).exists():
        raise Refusal("no_such_member", _("%(name)s is no longer a guest of this club."), name=old.name)
    if not heirs(club_id).filter(pk=new.pk).exists():
        raise Refusal("no_such_member", _("%(name)s must first join by the club's link."), name=new.name)
    if Member.objects.leaders().filter(club=club_id, user=old).exists():
        message = _("%(name)s is a leader, and a role cannot be passed on. Make them a member first.")
        raise Refusal("is_leader", message, name=old.name)
    if Participant.objects.filter(user=old, chips=None, hand__table__club=club_id).exists():
        raise Refusal("hand_in_play", _("%(name)s is in a hand. Try again when it ends."), name=old.name)


def pass_on(club_id: int, leader: User, old: User, new: User) -> None:
    """Two players' results are never joined in a season that has given its places, which would change."""
    with as_leader(club_id, leader, old.pk, new.pk) as club:
        current = locking.current_season(club_id)
        assert current is not None
        check(club_id, leader, old, new)
        if current.handovers.count() >= MOST_A_SEASON:
            message = _("Results can be passed on %(most)s times in a season.")
            raise Refusal("too_many", message, most=MOST_A_SEASON)
        _pass_membership(club, old, new)
        totals = SeasonTotal.objects.filter(season__club=club)
        shared = set(totals.filter(user=new).values_list("season", flat=True))
        own = set(totals.filter(user=old).values_list("season", flat=True))
        _rename(own - shared, old.pk, new.pk)
        for season in locking.open_seasons(club_id):
            if season.pk in own & shared:
                _join(season, old.pk, new.pk)
        Handover.objects.create(season=current, old=old, new=new, leader=leader)


def _pass_membership(club: Club, old: User, new: User) -> None:
    heir = club.members.get(user=new)
    if member := club.members.filter(user=old, status=Member.Status.ACTIVE).first():
        membership.end(club, member, Member.Status.LEFT)
        heir.joined_at = min(heir.joined_at, member.joined_at)
    if heir.status == Member.Status.WAITING:
        membership.check_room(club, Member.Status.ACTIVE)
    heir.status = Member.Status.ACTIVE
    heir.save(update_fields=["status", "joined_at"])


def _rename(season_ids: set[int], old_id: int, new_id: int) -> None:
    for model in (SeasonResult, SeasonTotal, EveningTotal, HeadToHead):
        model.objects.filter(season__in=season_ids, user=old_id).update(user=new_id)
    HeadToHead.objects.filter(season__in=season_ids, other=old_id).update(other=new_id)


def _join(season: Season, old_id: int, new_id: int) -> None:
    """If the two sat in one hand, both seats count, but not as a head-to-head."""
    SeasonResult.objects.filter(season=season, user=old_id).update(user=new_id)
    SeasonTotal.objects.filter(season=season, user=old_id).delete()
    counting.save_totals([counting.recounted(season, new_id)])

    evenings = EveningTotal.objects.filter(season=season, user=old_id)
    by_day = evenings.values("evening", *EveningFigures._fields)
    counting.add_evenings(season, {(new_id, row.pop("evening")): row for row in by_day})
    evenings.delete()

    pairs = HeadToHead.objects.filter(Q(user=old_id) | Q(other=old_id), season=season)
    moved = {}
    for row in pairs.exclude(Q(user=new_id) | Q(other=new_id)).values(
        "user", "other", *HeadToHeadFigures._fields
    ):
        user_id, other_id = row.pop("user"), row.pop("other")
        moved[(new_id, other_id) if user_id == old_id else (user_id, new_id)] = row
    counting.add_head_to_heads(season, moved)
    pairs.delete()
