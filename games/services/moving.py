"""A player's play or pass: once, and only in the position that they saw."""

from typing import Any

from games import rules
from games.models import Hand, Phase, Player, Seat
from games.services import turns, writer
from games.services.errors import Refusal
from games.services.room import Room


def move(code: str, user_id: int, command_id: str, hand_id: str, step: int, action: str) -> None:
    with writer.editing(code) as room:
        if not _already_made(room, user_id, command_id, hand_id):
            seat = seated(room, user_id)
            check_position(room, seat.number, hand_id, step, action)
            turns.apply(room, seat.number, action, command_id)


def own_view(code: str, user_id: int, hand_id: str, step: int) -> dict[str, Any]:
    """What a bot would be told in the place of the player on turn."""
    with writer.reading(code) as room:
        seat = seated(room, user_id)
        check_position(room, seat.number, hand_id, step, rules.PASS)
        if turns.on_turn(room) is not seat:
            raise Refusal("not_your_turn")
        return turns.view_of(room, seat.number)


def seated(room: Room, user_id: int) -> Seat:
    seat = room.seat_of(user_id)
    if seat is None or seat.left:
        raise Refusal("not_seated")
    return seat


def check_position(room: Room, seat: int, hand_id: str, step: int, action: str) -> None:
    hand, position = room.hand, room.position
    if hand is None or position is None or hand.pk != hand_id or step > position.step:
        raise Refusal("stale")
    live = room.table.phase == Phase.PLAYING
    if step < position.step and not (live and _chops_the_same_pile(position, step, action)):
        raise Refusal("stale")
    if not live:
        raise Refusal("hand_over")
    if seat not in room.players:
        raise Refusal("not_your_turn")
    # A last call runs out without a step, so a chop that just missed it still names the current one.
    missed = position.pile is None and position.turn != seat and _is_four_pairs(action)
    if missed and hand.replay().last_call:
        raise Refusal("stale")


def _chops_the_same_pile(position: rules.Position, step: int, action: str) -> bool:
    return position.pile is not None and position.pile_step <= step and _is_four_pairs(action)


def _is_four_pairs(action: str) -> bool:
    try:
        play = rules.combination(rules.parse_cards(action))
    except rules.BadCards:
        return False
    return play is not None and play.kind == rules.Kind.FOUR_PAIRS


def _already_made(room: Room, user_id: int, command_id: str, hand_id: str) -> bool:
    if room.hand is not None and room.hand.pk == hand_id:
        log = room.hand.log
        seat = next((number for number, player in room.players.items() if player.user_id == user_id), None)
    else:  # The move may have ended a hand that has since been followed by another.
        log = Hand.objects.filter(pk=hand_id, table=room.table).values_list("log", flat=True).first() or []
        seat = Player.objects.filter(hand_id=hand_id, user_id=user_id).values_list("seat", flat=True).first()
    return any(entry[2] == command_id and entry[0] == seat for entry in log)
