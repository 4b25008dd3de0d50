"""A move's effect on the table, whoever makes it: a player, the clock or a bot."""

from typing import Any

from django.utils import timezone

from games import rules
from games.models import Phase, Seat
from games.services.errors import Refusal
from games.services.room import Room

ABSENT_SECONDS = 120


def apply(room: Room, seat: int, action: str, command_id: str | None) -> None:
    """`command_id` is None for a time-out."""
    hand, table = room.hand, room.table
    assert hand is not None and room.position is not None
    # The rules have no clock, so they would let the next leader cut a last call short.
    if table.last_call and not room.position.legal_plays(seat):
        raise Refusal("not_your_turn")
    try:
        position = room.position.apply(seat, action)
    except rules.IllegalAction as error:
        raise Refusal(error.code) from None
    if action not in (rules.PASS, rules.TIMEOUT):
        action = rules.format_cards(rules.parse_cards(action))
        table.piled_at = room.now
    hand.log = [*hand.log, [seat, action, command_id]]
    begin_turn(room, position)


def begin_turn(room: Room, position: rules.Position) -> None:
    """Starts the clock on a new position, or ends the hand."""
    table = room.table
    call_ends = table.piled_at + rules.LAST_CALL_SECONDS
    if position.last_call and room.now >= call_ends:
        position = position.close_last_call()
    room.position = position
    table.moved_at = room.now
    table.last_call = position.last_call
    table.deadline = call_ends if position.last_call else room.now + table.turn_seconds
    if result := position.result():
        finish(room, result)


def finish(room: Room, result: rules.Result | None) -> None:
    """Every way that a hand ends comes here. No result means that it was voided."""
    hand, table = room.hand, room.table
    assert hand is not None
    hand.result = result.to_json() if result else None
    hand.voided = result is None
    hand.finished_at = timezone.now()
    table.phase, table.deadline, table.last_call = Phase.SETTLING, None, False
    table.opening |= bool(result.instant_win) if result else hand.opening


def time_out(room: Room) -> None:
    position = room.position
    assert position is not None
    if position.turn is None:
        begin_turn(room, position.close_last_call())
    else:
        apply(room, position.turn, position.timeout_action(), None)


def on_turn(room: Room) -> Seat | None:
    if room.table.phase != Phase.PLAYING or room.position is None or room.position.turn is None:
        return None
    return room.seats[room.position.turn]


def deserted_at(room: Room) -> float | None:
    """When every person in the hand will have left or been offline for two minutes. None if one is here."""
    latest = 0.0
    for seat in room.people:
        if seat.number in room.players and not seat.left:
            if seat.offline_since is None:
                return None
            latest = max(latest, seat.offline_since + ABSENT_SECONDS)
    return latest


def time_out_leavers(room: Room, *, deserted: bool = False) -> None:
    """The turns of those who left, or of every person if the hand is `deserted`, time out at once."""
    while (seat := on_turn(room)) and not seat.bot and (seat.left or deserted):
        time_out(room)


def bots_to_ask(room: Room) -> list[int]:
    """The bot on turn, and any that could chop out of turn."""
    position = room.position
    if room.table.phase != Phase.PLAYING or position is None:
        return []
    bots = [seat.number for seat in room.seats if seat and seat.bot and seat.number in room.players]
    return [number for number in bots if number == position.turn or position.legal_plays(number)]


def view_of(room: Room, seat: int) -> dict[str, Any]:
    """All that a bot is told: one seat's cards and the public actions."""
    hand, position = room.hand, room.position
    assert hand is not None and position is not None
    return {
        "seat": seat,
        "playing": list(position.playing),
        "cards": rules.format_cards(position.hands[seat]),
        "opening": hand.opening,
        "lead": hand.lead,
        "house_rules": hand.house_rules,
        "actions": hand.actions,
    }
