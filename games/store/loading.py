"""From rows to a table's value. A hand that does not replay is loaded as far as it goes, and marked."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec

from accounts.models import User
from games import models, rules
from games.play.hand import Action, Hand, HandTerms, Participant
from games.play.table import Notice, Person, Phase, Policy, Seat, Table, Terms, TermsChange
from games.store import columns, sheets

_UNREADABLE = (ValueError, TypeError, LookupError, rules.IllegalAction)


def load(code: str) -> Table:
    row = models.Table.objects.select_related("hand").get(code=code)
    seats = [_seat(seat) for seat in row.seats.select_related("user__wallet").order_by("number")]
    taken = {seat.number: seat for seat in seats if not seat.claim}
    return Table(
        id=row.pk,
        code=row.code,
        version=row.version,
        terms=Terms(row.stake, row.size, row.turn_seconds, rules.HouseRules.from_json(row.house_rules)),
        policy=Policy(row.private, row.permanent, row.gathers, row.next_deal and _deal(**row.next_deal)),
        seats=tuple(taken.get(number) for number in range(row.size)),
        claims=tuple(seat for seat in seats if seat.claim and not seat.in_line),
        line=tuple(seat for seat in seats if seat.in_line),
        sheet=sheets.load(row.sheet_id, row.sheet_target),
        phase=Phase(row.phase),
        hand=_hand(row.hand, row.size, row.last_call) if row.hand else None,
        next_terms=row.next_terms and msgspec.convert(row.next_terms, TermsChange),
        notice=row.notice and msgspec.convert(row.notice, Notice),
        maintenance=row.maintenance and msgspec.convert(row.maintenance, Notice),
        barred=tuple(sorted((int(user), until) for user, until in row.barred.items())),
        closed_at=_seconds(row.closed_at),
        **{name: getattr(row, name) for name in (*columns.PLAIN, *columns.PLAY)},
    )


def catch_up(table: Table, version: int, play_values: Sequence[Any]) -> Table:
    """Takes in the moves that another process made, which are all that changed since this copy."""
    hand, values = table.hand, dict(zip(columns.PLAY, play_values, strict=True))
    assert hand is not None
    log, seconds = models.Hand.objects.values_list("log", "seconds").get(pk=hand.id)
    hand = _replay(hand, log, seconds, values["last_call"])
    return table.but(hand=hand, version=version, **values | {"last_call": bool(values["last_call"])})


def person(user: User) -> Person:
    wallet = user.wallet
    suspended = user.is_suspended or not user.is_active
    return Person(user.pk, user.name, wallet.pk, wallet.balance, suspended, user.is_guest)


def _seat(row: models.Seat) -> Seat:
    values = {name: getattr(row, name) for name in columns.SEAT}
    return Seat(row.number, person(row.user) if row.user else None, claim=row.claim, **values)


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def _deal(hands: list[str | None], lead: int) -> rules.Deal:
    return rules.Deal(tuple(None if text is None else rules.parse_cards(text) for text in hands), lead)


def _hand(row: models.Hand, size: int, last_call: bool) -> Hand:
    dealt_in = {
        p.seat: Participant(p.seat, p.user_id, p.bot, p.name, p.account_id, p.wager)
        for p in row.players.select_related("user")
    }
    deal, position, readable = _start(row, size)
    hand = Hand(
        id=row.pk,
        terms=HandTerms(row.stake, position.rules, row.private, row.ranked, row.min_stakes, row.wager_stakes),
        opening=row.opening,
        participants=tuple(dealt_in.get(seat) for seat in range(size)),
        server_seed=row.server_seed,
        seeds=tuple(row.seeds),
        deal=deal,
        position=position,
        dealt_at=row.dealt_at.timestamp(),
        voided=row.voided,
        finished_at=_seconds(row.finished_at),
        settled_at=_seconds(row.settled_at),
        sheet_id=row.sheet_id,
        damaged=not readable,
    )
    hand = _replay(hand, row.log if readable else [], row.seconds, last_call)
    result = None if row.voided else hand.position.result()
    if (hand.position.line() if result else None) != row.result:
        return hand.but(damaged=True)
    return hand.but(result=result)


def _start(row: models.Hand, size: int) -> tuple[rules.Deal, rules.Position, bool]:
    """The deal and its position; or, if they cannot be read, empty hands and False."""
    record = {"deal": row.deal, "lead": row.lead, "opening": row.opening, "house_rules": row.house_rules}
    try:
        dealt = rules.Record.from_json(record | {"actions": []})
    except rules.BadRecord:
        dealt = None
    if dealt is None or len(dealt.deal) != size:
        return rules.Deal((None,) * size, 0), rules.Position(rules.DEFAULT, (), (0,) * size, 0, 0), False
    return rules.Deal(tuple(dealt.deal), dealt.lead), dealt.replay(), True


def _replay(hand: Hand, log: Any, seconds: list[float] | None, last_call: bool) -> Hand:
    """Adds the entries of `log` that the hand does not have yet."""
    position, actions, damaged = hand.position, list(hand.log), hand.damaged
    try:
        for entry in log[len(actions) :]:
            action = msgspec.convert(entry, Action)
            position = position.apply(action.seat, action.text)
            actions.append(action)
    except _UNREADABLE:
        damaged = True
    return hand.but(
        # The log does not say that a last call ran out; the table does.
        position=position if last_call else position.close_last_call(),
        log=tuple(actions),
        seconds=None if seconds is None else tuple(seconds[: len(actions)]),
        damaged=damaged,
    )
