"""Checking each result against its hand, and adding the results up again. The hands are checked elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC
from functools import cache

from django.db.models import Q

from games.features.clubs.models import Club
from games.features.clubs.seasons import arithmetic, counting, ending
from games.features.clubs.seasons.arithmetic import EveningFigures, HeadToHeadFigures, Score, Totals
from games.features.clubs.seasons.models import (
    EveningTotal,
    Handover,
    HeadToHead,
    Season,
    SeasonResult,
    SeasonTotal,
)
from games.models import Hand
from games.plumbing import auditing, chunks

ROWS_AT_A_TIME = 500
PLAYERS_AT_A_TIME = 20

Expected = dict[auditing.Key, Counter[str]]


def problems() -> Iterator[str]:
    if not Club.objects.exists():
        return
    yield from auditing.in_batches(Club.objects.all(), ROWS_AT_A_TIME, _club_problems)
    yield from auditing.in_batches(Hand.objects.all(), ROWS_AT_A_TIME, _hand_problems)
    for [season_id] in chunks.keys_of(Season.objects.all(), 1, pause=0):
        yield from _season_problems(season_id)


def _club_problems(club_ids: Sequence[int]) -> Iterator[str]:
    current = dict(Season.objects.filter(club__in=club_ids, ended_at=None).values_list("club", "scoring"))
    for club in Club.objects.filter(pk__in=club_ids).order_by("pk"):
        has, should = current.get(club.pk), None if club.is_closed else club.scoring.name
        if has != should:
            yield f"Club {club.pk}: the scoring of its current season is {has}, not {should}."


def _hand_problems(hand_ids: Sequence[str]) -> Iterator[str]:
    stored: dict[str, list[SeasonResult]] = defaultdict(list)
    for result in SeasonResult.objects.filter(hand__in=hand_ids).select_related("season").order_by("seat"):
        stored[result.hand_id].append(result)
    hands = Hand.objects.filter(Q(table__club__isnull=False) | Q(pk__in=list(stored)), pk__in=hand_ids)
    sources = {pk: source for pk, *source in hands.values_list("pk", "table__club", "sheet__taken__season")}
    heirs = cache(_heirs)
    for hand in hands.only("dealt_at", "settled_at", "result").order_by("pk").with_players():
        players, results = hand.players.all(), stored[hand.pk]
        counts = hand.settled_at and hand.result and all(p.user and not p.user.is_bot for p in players)
        by_seat = {player.seat: player for player in players if counts}
        if (has := [result.seat for result in results]) != sorted(by_seat):
            yield f"Hand {hand.pk}: its club has results for the seats {has}, not {sorted(by_seat)}."
            continue
        if len({(result.season_id, result.evening) for result in results}) > 1:
            yield f"Hand {hand.pk}: its results are not all in one season and one evening."
        club_id, taken_by = sources[hand.pk]
        for result in results:
            player, season = by_seat[result.seat], result.season
            subject = f"Hand {hand.pk}: seat {result.seat}"
            if not (season.club_id == club_id or season.pk == taken_by):
                yield f"{subject} counts for {_named(season)}, but was not played there."
            if season.scoring != player.scoring:
                yield f"{subject} counts for {_named(season)}, which has another scoring."
            if not season.was_open_for(result.pk):
                yield f"{subject} counts for {_named(season)}, which took no hands then."
            if (
                result.user_id != player.user_id
                and result.user_id not in heirs(season.club_id)[player.user_id]
            ):
                yield f"{subject} counts for player {result.user_id}, who was not passed its results."
            yield from (f"{subject} {fault}" for fault in _score_problems(result, hand))


def _heirs(club_id: int) -> dict[int | None, set[int]]:
    """For each user, everyone to whom their results have been passed, in one step or in several."""
    heirs: dict[int | None, set[int]] = defaultdict(set)
    for old, new in Handover.objects.filter(season__club=club_id).order_by("-pk").values_list("old", "new"):
        heirs[old] |= {new, *heirs[new]}
    return heirs


def _score_problems(result: SeasonResult, hand: Hand) -> Iterator[str]:
    # The site's time zone may have been another then.
    if abs((result.evening - arithmetic.evening_of(hand.dealt_at, UTC)).days) > 1:
        yield f"counts for the evening of {result.evening}, when it was not played."
    with suppress(LookupError, TypeError):  # A damaged result is reported with its hand.
        has, should = (
            Score(result.net, result.won, result.chop),
            arithmetic.score_of(hand.result or {}, result.seat),
        )
        if has != should:
            yield f"is down for {has} in its club, not {should}."


def _named(season: Season) -> str:
    return f"season {season.number} of club {season.club_id}"


def _season_problems(season_id: int) -> Iterator[str]:
    with auditing.one_moment():
        season = Season.objects.get(pk=season_id)
        placed = list(
            SeasonTotal.objects.filter(season=season).exclude(place=None).values_list("user", "net", "place")
        )
        tables = (SeasonResult, SeasonTotal, EveningTotal, HeadToHead)
        each = (
            model.objects.filter(season=season).values_list("user", flat=True).distinct() for model in tables
        )
        user_ids = sorted(set().union(*each))
        is_overdue = season.is_waiting and not ending.has_hand_in_play(season)
    if is_overdue:
        yield f"In {_named(season)}, no places were given after its last hand."
    if season.places_given not in (None, len(placed)):
        yield f"In {_named(season)}, {len(placed)} players have a place, not {season.places_given}."
    places = arithmetic.places([net for _user, net, _place in placed]) if season.is_final else {}
    for user_id, net, place in placed:
        if place != places.get(net):
            yield f"In {_named(season)}, player {user_id} has place {place}, not {places.get(net)}."
    for start in range(0, len(user_ids), PLAYERS_AT_A_TIME):
        with auditing.one_moment():
            found = list(_player_problems(season, user_ids[start : start + PLAYERS_AT_A_TIME]))
        yield from found


def _player_problems(season: Season, user_ids: Sequence[int]) -> Iterator[str]:
    theirs, subject = Q(season=season, user__in=user_ids), f"In {_named(season)}, player {{}}"
    results = SeasonResult.objects.filter(theirs)

    running: dict[int, Totals] = defaultdict(Totals)
    evenings: Expected = defaultdict(Counter)
    in_order = results.order_by(*counting.IN_DEALT_ORDER).values_list("user", "evening", *Score._fields)
    for user_id, evening, *figures in in_order.iterator():
        running[user_id] = running[user_id].with_score(Score(*figures))
        evenings[user_id, evening].update(arithmetic.evening_figures(Score(*figures))._asdict())
    totals = {(user_id, season.pk): Counter(own._asdict()) for user_id, own in running.items()}
    stored = SeasonTotal.objects.filter(theirs).values_list("user", "season", *Totals._fields)
    yield from auditing.differences(subject, Totals._fields, list(stored), totals)
    by_day = EveningTotal.objects.filter(theirs).values_list("user", "evening", *EveningFigures._fields)
    yield from auditing.differences(subject + " on {}", EveningFigures._fields, list(by_day), evenings)

    pairs: Expected = defaultdict(Counter)
    columns = ("user", "hand__season_results__user", "seat", "hand__season_results__seat", "hand__result")
    for user_id, other_id, seat, other_seat, result in results.values_list(*columns).iterator():
        if user_id != other_id:
            with suppress(LookupError, TypeError):
                figures_met = arithmetic.head_to_head(season.scoring, result or {}, seat, other_seat)
                pairs[user_id, other_id].update(figures_met._asdict())
    met = HeadToHead.objects.filter(theirs).values_list("user", "other", *HeadToHeadFigures._fields)
    yield from auditing.differences(subject + " against {}", HeadToHeadFigures._fields, list(met), pairs)
