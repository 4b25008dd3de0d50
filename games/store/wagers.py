"""The ledger's subscribers: wagers go to a hand's escrow at the deal, and come out by its bill."""

from collections.abc import Collection, Sequence
from typing import Protocol

from games import rules
from games.play.events import HandDealt, HandSettled
from games.play.table import Table
from games.plumbing import database
from ledger import postings
from ledger.postings import Line


class Wager(Protocol):
    """A participant, as a value or as a row."""

    @property
    def seat(self) -> int: ...
    @property
    def account_id(self) -> int: ...
    @property
    def wager(self) -> int: ...


def hold(table: Table, event: HandDealt) -> None:
    hand = event.hand
    if hand.terms.stake:
        lines = wager_lines(_escrow_id(hand.id), hand.dealt_in)
        postings.post(f"wager:{hand.id}", "wager", lines, reference=hand.id)


def pay_out(table: Table, event: HandSettled) -> None:
    hand, void = event.hand, event.void
    if not hand.terms.stake:
        return
    postings.post(
        f"settlement:{hand.id}",  # One key for both kinds: a hand's escrow is emptied once, whichever way.
        "void" if hand.voided else "settlement",
        bill(_escrow_id(hand.id), hand.terms.stake, hand.dealt_in, hand.result, hand.chips),
        actor_id=void.actor_id if void else None,
        reason=void.reason if void else "",
        reference=hand.id,
    )


def _escrow_id(hand_id: str) -> int:
    return int(database.run("SELECT escrow_id FROM games_hand WHERE id = %s", [hand_id])[0][0])


def wager_lines(escrow_id: int, wagers: Collection[Wager]) -> list[Line]:
    return [Line(own.account_id, escrow_id, own.wager, "wager") for own in wagers]


def bill(
    escrow_id: int, stake: int, wagers: Collection[Wager], result: rules.Result | None, chips: Sequence[int]
) -> list[Line]:
    """Each player's wager back, each payment at its full price, and what short funds took off it."""
    lines = []
    for own in sorted(wagers, key=lambda own: own.seat):
        amounts = [(own.wager, "wager_returned")]
        if result:
            amounts += [(paid.cards_for(own.seat) * stake, paid.memo) for paid in result.payments]
            amounts.append((chips[own.seat] - result.net[own.seat] * stake, "short_funds"))
        # Credits first, so that no statement shows a balance below zero on the way.
        lines += [Line(escrow_id, own.account_id, n, memo) for n, memo in amounts if n > 0]
        lines += [Line(own.account_id, escrow_id, -n, memo) for n, memo in amounts if n < 0]
    return lines
