"""A practice position as the learner sees it, with the live protocol's fields that draw a table."""

from typing import Any, NamedTuple

import msgspec

from games import rules
from games.play import snapshots
from games.play.table import BOT_NAMES


class Moment(NamedTuple):
    position: rules.Position
    action: tuple[int, str] | None = None  # that led to it


class Seating(NamedTuple):
    """The learner, with bots in the other seats."""

    you: int
    name: str
    level: str
    stake: int = 0
    avatar: str = ""


def state_of(seating: Seating, moment: Moment) -> dict[str, Any]:
    (position, action), you = moment, seating.you
    names = [
        (seating.name if seat == you else BOT_NAMES[seat]) if seat in position.playing else None
        for seat in range(len(position.hands))
    ]
    seats = [
        {
            "name": name,
            "bot": None if seat == you else seating.level,
            "avatar": (seating.avatar or None) if seat == you else None,
            "cards_left": position.hands[seat].bit_count(),
            "passed": seat in position.passed,
            "place": position.places[seat],
        }
        if name
        else None
        for seat, name in enumerate(names)
    ]
    terms = {"stake": seating.stake, "house_rules": position.rules.to_json()}
    hand = {
        **terms,
        "id": "practice",
        "step": position.step,
        "turn": position.turn,
        "last_call": position.last_call,
        "names": names,
        "seat": you,
        "cards": rules.format_cards(position.hands[you]),
        "plays": [play.text for play in position.legal_plays(you)],
        "pile": msgspec.to_builtins(snapshots.pile_of(position)),
        "trick": msgspec.to_builtins(snapshots.trick_of(position)),
        "last_action": action and {"seat": action[0], "action": action[1]},
        "result": None,
        "leftovers": None,
    }
    if result := position.result():
        hand["result"] = position.line() | {"chips": [net * seating.stake for net in result.net]}
        hand["leftovers"] = [rules.format_cards(cards) for cards in position.hands]
    return {"you": you, "table": terms, "seats": seats, "hand": hand}


def state_among_stand_ins(seating: Seating, moment: Moment) -> dict[str, Any]:
    """For a position in which only the number of the others' cards is real. Its end has no bill."""
    state = state_of(seating, moment)
    if moment.position.over:
        state["hand"] |= {"result": {"winner": moment.position.winner, "payments": []}, "leftovers": None}
    return state
