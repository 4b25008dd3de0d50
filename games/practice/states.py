"""A practice position as the learner sees it, with the live protocol's fields that draw a table."""

from typing import Any

import msgspec

from games import rules
from games.play import snapshots
from games.play.table import BOT_NAMES
from games.practice.exercise import Exercise, Moment


def state_of(exercise: Exercise, moment: Moment, name: str) -> dict[str, Any]:
    (position, action), you = moment, exercise.seat
    names = [
        (name if seat == you else BOT_NAMES[seat]) if cards else None
        for seat, cards in enumerate(exercise.record.deal)
    ]
    seats = [
        {
            "name": name,
            "bot": None if seat == you else "easy",
            "cards_left": position.hands[seat].bit_count(),
            "passed": seat in position.passed,
            "place": position.places[seat],
        }
        if name
        else None
        for seat, name in enumerate(names)
    ]
    terms = {"stake": exercise.stake, "house_rules": position.rules.to_json()}
    hand = {
        **terms,
        "id": "practice",
        "step": position.step,
        "turn": position.turn,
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
        hand["result"] = position.line() | {"chips": [net * exercise.stake for net in result.net]}
        hand["leftovers"] = [rules.format_cards(cards) for cards in position.hands]
    return {"you": you, "table": terms, "seats": seats, "hand": hand}
