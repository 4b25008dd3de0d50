"""Adding up the hands again, to check the totals that profiles, leaderboards and score sheets show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Count, F, Sum

from games import rules
from games.models import Hand, Participant, Rivalry, Sheet, SheetTotal, Standing
from games.ratings import provisional
from games.stats import counting
from games.stats.counting import Figures, RivalryFigures, Totals

Key = tuple[Any, Any]


def player_problems(
    hand: Hand, players: Sequence[Participant], result: rules.Result | None, chips: Sequence[int]
) -> Iterator[str]:
    chops, end = counting.chops_in(rules.Record.from_json(hand.record()), result), hand.replay()
    left, new = hand.leavers or (), [player.seat for player in players if player.provisional]
    for player in players:
        figures = counting.figures_of(end, result, player.seat, chips[player.seat], chops)
        figures = counting.with_chips_left_out(figures, result, player.seat, left, new, hand.stake, chips)
        for name, value in (figures._asdict() | {"stake": hand.stake, "dealt_at": hand.dealt_at}).items():
            if getattr(player, name) != value:
                yield f"seat {player.seat} is down for {name} {getattr(player, name)}, not {value}."


def problems(user_ids: Sequence[int]) -> Iterator[str]:
    """To be read at one moment: a settlement between its queries would look like a fault."""
    played = Participant.objects.filter(
        user__in=user_ids, hand__settled_at__isnull=False, hand__finished_at__isnull=False
    )

    totals: dict[Key, Counter[str]] = defaultdict(Counter)
    counted: Counter[int] = Counter()
    columns = ("user", "hand", "number", "hand__ranked", "hand__finished_at", *Figures._fields)
    for row in played.order_by("number").values_list(*columns).iterator():
        user_id, hand_id, number, ranked, finished_at = row[:5]
        counted[user_id] += 1
        if number != counted[user_id]:
            yield f"Hand {hand_id}: it is player {user_id}'s hand number {counted[user_id]}, not {number}."
        figures = Figures(row[5] or 0, row[6] or 0, *row[7:])
        if figures.scoring not in rules.SCORINGS:  # It is reported with its hand.
            continue
        for scope in counting.scopes_of(figures, ranked, finished_at):
            counting.add_up(totals[user_id, scope], figures)
    stored = Standing.objects.filter(user__in=user_ids).values_list("user", "scope", *Totals._fields)
    yield from _differences("Player {}'s totals ({})", Totals._fields, list(stored), totals)

    for pk, value in provisional.wrongly_marked(user_ids):
        own = Participant.objects.get(pk=pk)
        yield f"Hand {own.hand_id}: seat {own.seat} is down for provisional {own.provisional}, not {value}."

    rivalries: dict[Key, Counter[str]] = defaultdict(Counter)
    pairs = played.filter(hand__players__user__gt=F("user"), hand__result__isnull=False)
    for first, second, *seats, scoring, result in pairs.values_list(
        "user", "hand__players__user", "seat", "hand__players__seat", "scoring", "hand__result"
    ).iterator():
        # A damaged result is reported with its hand.
        with suppress(KeyError, TypeError):
            rivalries[first, second].update(counting.rivalry_of(scoring, result or {}, *seats)._asdict())
    met = Rivalry.objects.filter(first__in=user_ids).values_list("first", "second", *RivalryFigures._fields)
    yield from _differences("Players {} and {} head to head", RivalryFigures._fields, list(met), rivalries)


def sheet_problems(sheet_ids: Sequence[str]) -> Iterator[str]:
    """To be read at one moment, too."""
    expected: dict[Key, Counter[str]] = defaultdict(Counter)
    played = Participant.objects.filter(hand__sheet__in=sheet_ids).values_list("hand__sheet", "user", "seat")
    for sheet_id, user_id, seat, net, hands in played.annotate(Sum("cards"), Count("pk")).order_by():
        expected[sheet_id, _whose(user_id, seat)].update(net=net or 0, hands=hands)
    rows = SheetTotal.objects.filter(sheet__in=sheet_ids)
    stored = [(row.sheet_id, _whose(row.user_id, row.bot_seat), row.net, row.hands) for row in rows]
    yield from _differences("Sheet {}, {}", ("net", "hands"), stored, expected)
    miscounted = Sheet.objects.filter(pk__in=sheet_ids).annotate(found=Count("hands"))
    for sheet in miscounted.exclude(hand_count=F("found")):
        yield f"Sheet {sheet.pk} counts {sheet.hand_count} hands, but has {sheet.found}."


def _whose(user_id: int | None, seat: int | None) -> str:
    return f"player {user_id}" if user_id else f"the bot in seat {seat}"


def _differences(
    subject: str, names: Sequence[str], rows: list[tuple[Any, ...]], expected: Mapping[Key, Counter[str]]
) -> Iterator[str]:
    stored = {(row[0], row[1]): dict(zip(names, row[2:], strict=True)) for row in rows}
    for key in sorted({*stored, *expected}):
        for name in names:
            has, should = stored.get(key, {}).get(name, 0), expected.get(key, Counter())[name]
            if has != should:
                yield f"{subject.format(*key)}: {name} is {has}, but the hands give {should}."
