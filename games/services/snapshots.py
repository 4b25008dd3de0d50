"""What may be seen of a table, listed field by field: once for everyone, and once for each player alone."""

from typing import Any

from games import rules
from games.models import BOT_STAKE_LIMIT, Hand, Phase, Seat
from games.services.room import Room

Snapshot = dict[str, Any]
_SPECTATOR: dict[str, Any] = {
    "you": None,
    "balance": None,
    "hand": {"seat": None, "wager": None, "cards": None, "plays": [], "answers": []},
}


def take(room: Room) -> Snapshot:
    """Holds every player's own part, so it goes to web processes only. Viewers get `state_for`."""
    table = room.table
    return {
        "type": "snapshot",
        "code": table.code,
        "version": table.version,
        "table": {
            "code": table.code,
            "stake": table.stake,
            "host": table.host,
            "phase": str(table.phase),
            "commitment": table.commitment,
            "turn_seconds": table.turn_seconds,
            "house_rules": table.house_rules,
            "private": table.private,
            "bots_allowed": table.stake <= BOT_STAKE_LIMIT,
            "closing": table.closing,
            "notice": table.notice,
        },
        "seats": [_seat(room, seat) if seat else None for seat in room.seats],
        "hand": _hand(room, room.hand, room.position) if room.hand and room.position else None,
        "own": {str(seat.user_id): _own(room, seat) for seat in room.people},
    }


def state_for(snapshot: Snapshot, user_id: int, now: float) -> dict[str, Any]:
    own = snapshot["own"].get(str(user_id), _SPECTATOR)
    return {
        "type": "state",
        "version": snapshot["version"],
        "now": now,
        "you": own["you"],
        "balance": own["balance"],
        "table": snapshot["table"],
        "seats": snapshot["seats"],
        "hand": snapshot["hand"] and snapshot["hand"] | own["hand"],
    }


def servers(snapshot: Snapshot) -> list[tuple[int, str]]:
    """Each seated player, and the web process on record for them: "" if they are offline."""
    return [(int(user_id), own["server"]) for user_id, own in snapshot["own"].items()]


def cards_on_table(position: rules.Position) -> dict[str, Any]:
    return {
        "pile": {"seat": position.pile_seat, "cards": position.pile.text} if position.pile else None,
        "trick": [{"seat": t.seat, "cards": t.play.text, "chop": t.chop} for t in position.trick],
    }


def _seat(room: Room, seat: Seat) -> dict[str, Any]:
    position = room.position if room.player_of(seat) else None
    playing = room.table.phase == Phase.PLAYING
    return {
        "name": seat.name,
        "ready": seat.ready or (bool(seat.bot) and not playing),
        "cards_left": position.hands[seat.number].bit_count() if position else None,
        "passed": playing and position is not None and seat.number in position.passed,
        "bot": seat.bot or None,
        "offline": seat.offline_since is not None,
        "left": seat.left,
        "leaving": seat.leaving,
        "ready_by": seat.ready_by,
        "claimed_by": seat.claimed_by.name if seat.claimed_by_id and seat.claimed_by else None,
    }


def _hand(room: Room, hand: Hand, position: rules.Position) -> dict[str, Any]:
    players = [room.players.get(number) for number in range(len(position.hands))]
    result, leftovers = hand.result, None
    if result is not None:
        leftovers = [player and rules.format_cards(position.hands[player.seat]) for player in players]
        if hand.settled_at:
            result = result | {"chips": [player.chips if player else 0 for player in players]}
    return {
        "id": hand.pk,
        "step": position.step,
        "turn": None if hand.finished_at else position.turn,
        "deadline": room.table.deadline,
        "last_call": bool(room.table.last_call),
        "opening": hand.opening,
        "stake": hand.stake,
        "names": [player and player.name for player in players],
        **cards_on_table(position),
        "result": result,
        "leftovers": leftovers,
        "voided": hand.voided,
    }


def _own(room: Room, seat: Seat) -> dict[str, Any]:
    assert seat.user_id is not None
    own = _SPECTATOR | {"you": seat.number, "balance": room.balances[seat.user_id], "server": seat.server}
    player, position = room.player_of(seat), room.position
    if player and position:
        cards = position.hands[seat.number]
        live = room.table.phase == Phase.PLAYING and not seat.left
        answering = live and position.pile is not None and position.pile_seat != seat.number
        own["hand"] = {
            "seat": seat.number,
            "wager": player.wager,
            "cards": rules.format_cards(cards),
            "plays": [play.text for play in position.legal_plays(seat.number)] if live else [],
            "answers": [play.text for play in rules.plays_in(cards, position.pile)] if answering else [],
        }
    return own
