"""Adding hands to a season's running totals. Whoever calls has the season's lock."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from itertools import permutations
from typing import Any, NamedTuple

from django.utils import timezone

from games.features.clubs.seasons import arithmetic, ending, locking
from games.features.clubs.seasons.arithmetic import EveningFigures, HeadToHeadFigures, Score, Totals
from games.features.clubs.seasons.models import EveningTotal, HeadToHead, Season, SeasonResult, SeasonTotal
from games.play.events import HandSettled
from games.play.table import Table
from games.plumbing import database
from games.plumbing.totals import adding_sql

Sums = Mapping[Any, Mapping[str, int]]

ROWS_AT_A_TIME = 1000
IN_DEALT_ORDER = ("hand__dealt_at", "pk")

_ADD_EVENINGS = adding_sql(
    EveningTotal._meta.db_table, ("season_id", "user_id", "evening"), EveningFigures._fields
)
_ADD_HEAD_TO_HEADS = adding_sql(
    HeadToHead._meta.db_table, ("season_id", "user_id", "other_id"), HeadToHeadFigures._fields
)


class PlayedHand(NamedTuple):
    id: str
    dealt_at: datetime
    result: Mapping[str, Any]  # the referee's line
    users: Mapping[int, int]  # their ids, by seat


def count_hand(table: Table, event: HandSettled) -> None:
    """It counts for the newest season of its scoring that has not given its places, so those never change."""
    hand, club_id = event.hand, table.policy.club
    users = {player.seat: player.user_id for player in hand.dealt_in if player.user_id and not player.program}
    if club_id is None or len(users) < len(hand.dealt_in):
        return
    seasons, scoring = locking.open_seasons(club_id), hand.terms.house_rules.scoring
    if hand.result:
        season = next((one for one in seasons if one.scoring == scoring), None)
        if season is None:
            seasons.append(season := ending.insert_ended(club_id, scoring))
        dealt_at = datetime.fromtimestamp(hand.dealt_at, UTC)
        add_hands(season, [PlayedHand(hand.id, dealt_at, hand.result.to_json(), users)])
    for waiting in (one for one in seasons if one.ended_at):
        ending.end_after_its_hands(waiting)


def add_hands(season: Season, hands: Sequence[PlayedHand]) -> None:
    scores: dict[int, list[tuple[datetime, Score]]] = defaultdict(list)
    evenings: dict[tuple[int, date], Counter[str]] = defaultdict(Counter)
    pairs: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    results = []
    for hand in hands:
        for result in _results_of(hand, season):
            score = Score(result.net, result.won, result.chop)
            results.append(result)
            scores[result.user_id].append((hand.dealt_at, score))
            evenings[result.user_id, result.evening].update(arithmetic.evening_figures(score)._asdict())
        for seat, other in permutations(hand.users, 2):
            if hand.users[seat] != hand.users[other]:  # A guest's old and new names can share a hand.
                met = arithmetic.head_to_head(season.scoring, hand.result, seat, other)
                pairs[hand.users[seat], hand.users[other]].update(met._asdict())
    SeasonResult.objects.bulk_create(results, batch_size=ROWS_AT_A_TIME)
    _add_totals(season, scores)
    add_evenings(season, evenings)
    add_head_to_heads(season, pairs)


def _results_of(hand: PlayedHand, season: Season) -> list[SeasonResult]:
    evening = arithmetic.evening_of(hand.dealt_at, timezone.get_default_timezone())
    return [
        SeasonResult(
            hand_id=hand.id,
            seat=seat,
            season=season,
            user_id=user_id,
            evening=evening,
            **arithmetic.score_of(hand.result, seat)._asdict(),
        )
        for seat, user_id in sorted(hand.users.items())
    ]


def _add_totals(season: Season, scores: Mapping[int, Sequence[tuple[datetime, Score]]]) -> None:
    stored = {total.user_id: total for total in SeasonTotal.objects.filter(season=season, user__in=scores)}
    changed = []
    for user_id, [(dealt_at, score), *more] in scores.items():
        old = stored.get(user_id)
        # A hand that a player left may be settled after their next one, and then splits a run of wins.
        if more or (old and dealt_at < old.last_dealt_at):
            changed.append(recounted(season, user_id))
        else:
            before = Totals(*(getattr(old, name) for name in Totals._fields)) if old else Totals()
            changed.append(_total(season, user_id, before.with_score(score), dealt_at))
    save_totals(changed)


def recounted(season: Season, user_id: int) -> SeasonTotal:
    """From their results in the season, of which there must be one."""
    own = SeasonResult.objects.filter(season=season, user=user_id).order_by(*IN_DEALT_ORDER)
    rows = list(own.values_list("hand__dealt_at", *Score._fields))
    return _total(season, user_id, arithmetic.totals_of(Score(*row[1:]) for row in rows), rows[-1][0])


def _total(season: Season, user_id: int, totals: Totals, last_dealt_at: datetime) -> SeasonTotal:
    return SeasonTotal(season=season, user_id=user_id, last_dealt_at=last_dealt_at, **totals._asdict())


def save_totals(totals: Iterable[SeasonTotal]) -> None:
    SeasonTotal.objects.bulk_create(
        totals,
        update_conflicts=True,
        unique_fields=["season", "user"],
        update_fields=[*Totals._fields, "last_dealt_at"],
    )


def add_evenings(season: Season, sums: Sums) -> None:
    """By the user's id and the evening."""
    _add(_ADD_EVENINGS, [(season.pk, *key, *EveningFigures(**added)) for key, added in sums.items()])


def add_head_to_heads(season: Season, sums: Sums) -> None:
    """By the ids of the user and of the other."""
    _add(_ADD_HEAD_TO_HEADS, [(season.pk, *key, *HeadToHeadFigures(**added)) for key, added in sums.items()])


def _add(sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
    for start in range(0, len(rows), ROWS_AT_A_TIME):
        database.run_for_rows(sql, rows[start : start + ROWS_AT_A_TIME])
