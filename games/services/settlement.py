"""Emptying a finished hand's escrow into the wallets, line by line."""

from collections.abc import Collection

from django.utils import timezone

from games import rules
from games.models import Hand, Phase, Player
from games.services import dealing, seating, standings, writer
from games.services.room import Room
from ledger import postings
from ledger.postings import Line


def settle(code: str) -> None:
    """Does nothing unless the table has a finished hand to settle, so a second call is harmless."""
    with writer.editing(code) as room:
        if room.table.phase == Phase.SETTLING:
            pay_out(room)
        deal_waits = dealing.is_wanted(room)
    if deal_waits:
        with writer.editing(code):
            pass  # The deal follows by itself.


def pay_out(room: Room, *, actor_id: int | None = None, reason: str = "") -> None:
    hand, position = room.hand, room.position
    assert hand is not None and position is not None
    players = list(room.players.values())
    result = None if hand.voided else position.result()
    chips = net_chips(hand, players, result)
    kind = "void" if hand.voided else "settlement"
    # One key for both kinds: a hand's escrow is emptied once, whichever way.
    lines = bill(hand, players, result)
    postings.post(f"settlement:{hand.pk}", kind, lines, actor_id=actor_id, reason=reason, reference=hand.pk)
    hand.settled_at = timezone.now()
    room.table.phase = Phase.WAITING
    room.read_balances()
    standings.count_hand(hand, players, result, chips, room.balances)
    seating.seat_claimants(room)


def net_chips(hand: Hand, players: Collection[Player], result: rules.Result | None) -> list[int]:
    wagers = [0] * len(hand.deal)
    for player in players:
        wagers[player.seat] = player.wager
    return rules.net_chips(result.net, hand.stake, wagers) if result else [0] * len(wagers)


def bill(hand: Hand, players: Collection[Player], result: rules.Result | None) -> list[Line]:
    """Each player's wager back, each payment at its full price, and what short funds took off it."""
    chips = net_chips(hand, players, result)
    lines = []
    for player in sorted(players, key=lambda player: player.seat):
        amounts = [(player.wager, "wager_returned")]
        if result:
            amounts += [(paid.cards_for(player.seat) * hand.stake, paid.memo) for paid in result.payments]
            amounts.append((chips[player.seat] - result.net[player.seat] * hand.stake, "short_funds"))
        # Credits first, so that no statement shows a balance below zero on the way.
        lines += [Line(hand.escrow_id, player.account_id, n, memo) for n, memo in amounts if n > 0]
        lines += [Line(player.account_id, hand.escrow_id, -n, memo) for n, memo in amounts if n < 0]
    return lines
