"""What a settled hand adds to history: its players' rows, their totals and their head-to-heads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from itertools import combinations
from typing import Any, NamedTuple

from games import rules
from games.features.ratings import provisional_chips
from games.features.stats.models import Rivalry, Standing, monday_of, ranked_scopes
from games.models import Outcome, Participant
from games.play import leavers
from games.play.events import HandSettled
from games.play.table import Table
from games.plumbing import database
from games.plumbing.totals import adding_sql


class Figures(NamedTuple):
    """The columns of `Participant` that follow from the hand alone."""

    cards: int
    chips: int
    outcome: str
    scoring: str
    place: int | None = None
    chops_made: int = 0
    chops_suffered: int = 0
    instant_win: bool = False
    frozen: bool = False
    three_of_spades: bool = False
    rotten: bool = False
    left_hand: bool = False
    from_leavers: int = 0
    from_provisional: int = 0


class Totals(NamedTuple):
    """The columns of `Standing`."""

    hands: int = 0
    voided: int = 0
    wins: int = 0
    cards: int = 0
    points: int = 0
    point_hands: int = 0
    chips: int = 0
    from_leavers: int = 0
    from_provisional: int = 0
    best_win: int = 0
    chops_made: int = 0
    chops_suffered: int = 0
    frozen: int = 0
    instant_wins: int = 0


class RivalryFigures(NamedTuple):
    """The columns of `Rivalry`."""

    hands: int = 0
    first_wins: int = 0
    second_wins: int = 0
    cards: int = 0
    points: int = 0


def figures_of(
    end: rules.Position, result: rules.Result | None, seat: int, chips: int, chops: Sequence[tuple[int, int]]
) -> Figures:
    """`end` is the hand's last position. No result means that it was voided."""
    if result is None:
        return Figures(0, 0, Outcome.VOIDED.value, end.rules.scoring)
    reasons = {payment.reason for payment in result.payments if seat in (payment.payer, payment.payee)}
    return Figures(
        cards=result.net[seat],
        chips=chips,
        outcome=(Outcome.WON if seat == result.winner else Outcome.LOST).value,
        scoring=end.rules.scoring,
        place=end.places[seat],
        chops_made=sum(chopper == seat for chopper, _ in chops),
        chops_suffered=sum(chopped == seat for _, chopped in chops),
        instant_win="instant_win" in reasons,
        frozen="frozen" in reasons,
        three_of_spades="three_of_spades" in reasons,
        rotten="rotten" in reasons,
    )


def with_chips_left_out(
    by_seat: Mapping[int, Figures],
    result: rules.Result | None,
    left: Sequence[int],
    provisional: Sequence[int],
    stake: int,
    chips: Sequence[int],
) -> dict[int, Figures]:
    """`left` and `provisional` are seats, whose chips count on no board."""
    payments = result.payments if result else ()
    from_provisional = provisional_chips.left_out(provisional, left, payments, stake, chips)
    return {
        seat: figures._replace(
            left_hand=seat in left,
            from_leavers=leavers.chips_won_from(left, seat, payments, stake, chips),
            from_provisional=from_provisional[seat],
        )
        for seat, figures in by_seat.items()
    }


def chops_in(record: rules.Record, result: rules.Result | None) -> list[tuple[int, int]]:
    """Every chop's two seats. The bill names only the last of a chain, so this takes a replay."""
    # No chain is billed without side payments, and under places none that ends on one who went out.
    unpaid = not record.rules.side_payments or rules.scoring_of(record.rules).has_places
    if result is None or not (unpaid or any(payment.reason == "chop" for payment in result.payments)):
        return []
    return [
        (position.trick[-1].seat, position.trick[-2].seat)
        for position in record.positions()
        if position.trick and position.trick[-1].chop and position.pile_step == position.step
    ]


def _by_unit(scoring: str, amount: int) -> tuple[int, int]:
    """As cards and points, which are never added together."""
    return (amount, 0) if rules.SCORINGS[scoring].unit == "cards" else (0, amount)


def totals_of(figures: Figures) -> Totals:
    if figures.outcome == Outcome.VOIDED:
        return Totals(voided=1)
    won = figures.outcome == Outcome.WON
    cards, points = _by_unit(figures.scoring, figures.cards)
    return Totals(
        hands=1,
        wins=int(won),
        cards=cards,
        points=points,
        point_hands=_by_unit(figures.scoring, 1)[1],
        chips=figures.chips,
        from_leavers=figures.from_leavers,
        from_provisional=figures.from_provisional,
        best_win=max(figures.chips, 0),
        chops_made=figures.chops_made,
        chops_suffered=figures.chops_suffered,
        frozen=int(figures.frozen and not won),
        instant_wins=int(figures.instant_win and won),
    )


def add_up(sums: Counter[str], figures: Figures) -> None:
    """What `count_hand` has the database do to a standing."""
    added = totals_of(figures)
    best = max(sums["best_win"], added.best_win)
    sums.update(added._asdict())
    sums["best_win"] = best


def scopes_of(figures: Figures, ranked: bool, finished_at: datetime, week: date | None) -> list[str]:
    counts = ranked and figures.outcome != Outcome.VOIDED
    return ranked_scopes(finished_at, week) if counts else [Standing.EVERY]


def rivalry_of(scoring: str, result: Mapping[str, Any], first_seat: int, second_seat: int) -> RivalryFigures:
    signs = {(second_seat, first_seat): 1, (first_seat, second_seat): -1}
    paid = sum(signs.get((line["from"], line["to"]), 0) * line["cards"] for line in result["payments"])
    wins = int(result["winner"] == first_seat), int(result["winner"] == second_seat)
    return RivalryFigures(1, *wins, *_by_unit(scoring, paid))


def count_hand(table: Table, event: HandSettled) -> None:
    """Four statements at most, inside the settling transaction."""
    hand, players, chips = event.hand, event.hand.dealt_in, event.hand.chips
    assert hand.finished_at is not None
    finished_at, chops = datetime.fromtimestamp(hand.finished_at, UTC), chops_in(hand.record, hand.result)
    by_seat = {p.seat: figures_of(hand.position, hand.result, p.seat, chips[p.seat], chops) for p in players}
    provisional = [seat for (seat,) in database.run(_PROVISIONAL, [hand.id])] if hand.terms.ranked else []
    by_seat = with_chips_left_out(by_seat, hand.result, hand.leavers, provisional, hand.terms.stake, chips)
    week = monday_of(finished_at) if hand.terms.ranked else None
    # Every settlement locks these rows in order of id, so that two cannot deadlock.
    people = sorted((player.user_id, player.seat) for player in players if player.user_id)
    totals = [
        (user_id, scope, *totals_of(by_seat[seat]))
        for user_id, seat in people
        for scope in scopes_of(by_seat[seat], hand.terms.ranked, finished_at, week)
    ]
    counted = database.run_for_rows(_ADD_TOTALS, totals)
    numbers = {user_id: number for user_id, scope, number in counted if scope == Standing.EVERY}
    if hand.result is not None and len(people) > 1:
        pairs, line, scoring = combinations(people, 2), hand.result.to_json(), hand.terms.house_rules.scoring
        database.run_for_rows(
            _ADD_RIVALRIES, [(a[0], b[0], *rivalry_of(scoring, line, a[1], b[1])) for a, b in pairs]
        )

    rows = []
    for player in players:
        user_id = player.user_id or 0
        own = numbers.get(user_id), event.balances.get(user_id), week and week.isoformat()
        rows.append((hand.id, player.seat, *by_seat[player.seat], *own))
    database.run_for_rows(_SET_PLAYERS, rows)


def _column(name: str, number: int) -> str:
    """PostgreSQL takes a column of nulls alone for text."""
    column = f"settled.column{number}"
    if name == "week":  # SQLite's CAST would turn a date into its year.
        return f"date({column})"
    return f"CAST({column} AS smallint)" if name == "place" else column


_ADD_TOTALS = (
    adding_sql(Standing._meta.db_table, ("user_id", "scope"), Totals._fields, highest=["best_win"])
    + " RETURNING user_id, scope, hands + voided"
)
_ADD_RIVALRIES = adding_sql(Rivalry._meta.db_table, ("first_id", "second_id"), RivalryFigures._fields)
_PROVISIONAL = f"SELECT seat FROM {Participant._meta.db_table} WHERE hand_id = %s AND provisional"
_PLAYER_COLUMNS = (*Figures._fields, "number", "balance", "week")
_SET_PLAYERS = (
    f"UPDATE {Participant._meta.db_table} SET "
    + ", ".join(f"{name} = {_column(name, number)}" for number, name in enumerate(_PLAYER_COLUMNS, 3))
    + " FROM (VALUES {rows}) AS settled WHERE hand_id = settled.column1 AND seat = settled.column2"
)
