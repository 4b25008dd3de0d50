"""Adding the hands of a score sheet from outside the club to its first season."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.clubs.locking import as_leader
from games.features.clubs.models import Member
from games.features.clubs.seasons import counting, locking
from games.features.clubs.seasons.counting import PlayedHand
from games.features.clubs.seasons.models import Handover, Season, SeasonTotal, TakenSheet
from games.features.sheets import sheet_queries
from games.models import Participant, Sheet
from games.pages.house_rules import scoring_option
from games.refusals import Refusal

DAYS = 7  # since the sheet's first hand
MOST_SHEETS = 10
MOST_HANDS = 500  # on one


def is_possible(season: Season) -> bool:
    """A season that ended without a hand, as when the scoring changed, does not count as the first."""
    earlier = SeasonTotal.objects.filter(season__club=season.club_id, season__number__lt=season.number)
    return season.ended_at is None and (season.number == 1 or not earlier.exists())


def recent_sheets(user_id: int) -> QuerySet[Sheet]:
    """Those that they are on, from tables outside any club. Newest first."""
    since = timezone.now() - timedelta(days=DAYS)
    outside = sheet_queries.of_player(user_id).filter(
        table__club=None, table__series__isnull=True, table__ladder__isnull=True
    )
    return outside.filter(started_at__gte=since)


def take_in(club_id: int, leader: User, sheet_id: str) -> int:
    """Returns how many hands it added. Taking a sheet in again adds those that were played since."""
    with as_leader(club_id, leader):
        season = locking.current_season(club_id)
        if season is None or not is_possible(season):
            raise Refusal("stale", _("Only the first season can take in a score sheet."))
        sheet = sheet_queries.find(sheet_id, leader.pk)
        _check_sheet(season, sheet)
        # Its unique column makes one of two clubs wait here, and then find the other's row.
        taken, is_new = TakenSheet.objects.get_or_create(
            sheet=sheet, defaults={"season": season, "leader": leader}
        )
        if taken.season_id != season.pk:
            raise Refusal("already_counted", _("This sheet already counts for another club."))
        if season.taken_sheets.count() > MOST_SHEETS:
            raise Refusal("too_many", _("A season takes in %(most)s sheets at most."), most=MOST_SHEETS)
        hands = _uncounted_hands(sheet, _heirs(club_id))
        if not hands and is_new:
            raise Refusal("no_hands", _("Every hand on this sheet had a bot, and those do not count."))
        _check_members(club_id, sheet, {user_id for hand in hands for user_id in hand.users.values()})
        counting.add_hands(season, hands)
        season.started_at = min(season.started_at, sheet.started_at)
        season.save(update_fields=["started_at"])
    return len(hands)


def _check_sheet(season: Season, sheet: Sheet) -> None:
    if sheet.table.club_id:
        raise Refusal(
            "already_counted", _("This sheet is from a club's table, whose hands count by themselves.")
        )
    if sheet.started_at < timezone.now() - timedelta(days=DAYS):
        raise Refusal("too_old", _("This sheet was begun more than %(days)s days ago."), days=DAYS)
    if sheet.scoring != season.scoring:
        message = _("This sheet's scoring is “%(theirs)s”, but the club's is “%(ours)s”.")
        theirs, ours = (scoring_option(one.scoring).label for one in (sheet, season))
        raise Refusal("other_scoring", message, theirs=theirs, ours=ours)
    if sheet.hand_count > MOST_HANDS:
        raise Refusal("too_many", _("This sheet has more than %(most)s hands."), most=MOST_HANDS)


def _heirs(club_id: int) -> dict[int, int]:
    """Who now has the results of each guest who was passed on and has not come back."""
    members = Member.objects.current().filter(club=club_id).values("user")
    handovers = Handover.objects.filter(season__club=club_id).exclude(old__in=members)
    heirs: dict[int, int] = {}
    for old, new in handovers.order_by("-pk").values_list("old", "new"):
        heirs[old] = heirs.get(new, new)
    return heirs


def _uncounted_hands(sheet: Sheet, heirs: dict[int, int]) -> list[PlayedHand]:
    bots = Participant.objects.filter(Q(user=None) | Q(user__is_bot=True), hand=OuterRef("pk"))
    hands = sheet.hands.filter(~Exists(bots), season_results=None).only("sheet", "dealt_at", "result")
    return [
        PlayedHand(
            hand.pk,
            hand.dealt_at,
            hand.result or {},
            {p.seat: heirs.get(p.user_id, p.user_id) for p in hand.players.all() if p.user_id},
        )
        for hand in hands.order_by("dealt_at").prefetch_related("players")
    ]


def _check_members(club_id: int, sheet: Sheet, user_ids: set[int]) -> None:
    members = Member.objects.current().filter(club=club_id).values("user")
    if others := User.objects.filter(pk__in=user_ids).exclude(pk__in=members).order_by("pk"):
        message = _("Everyone on the sheet must be a member. These are not yet: %(names)s.")
        raise Refusal("not_members", message, names=", ".join(user.name_in(sheet.pk) for user in others))
