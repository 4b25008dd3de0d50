"""The scorings for a page's script, which knows none of them by name."""

from functools import cache
from typing import Any

from games import rules
from games.pages.house_rules import scoring_option
from games.rules.cards import HAND_SIZE
from games.rules.scorings import WITHOUT_SIDE_PAYMENTS, Ending, Scoring


def for_script() -> list[dict[str, Any]]:
    """The default first."""
    return [
        {
            "name": scoring.name,
            "label": scoring_option(scoring.name).label,
            "unit": scoring.unit,
            "has_places": scoring.has_places,
            "min_stakes": scoring.min_stakes,
            "losses": _losses(scoring),
            "losses_without_side_payments": _losses(WITHOUT_SIDE_PAYMENTS[scoring.name]),
            "anchors": _anchors(scoring),
        }
        for scoring in rules.SCORINGS.values()
    ]


@cache
def _losses(scoring: Scoring) -> list[int]:
    return [_loss(scoring, held) for held in range(HAND_SIZE + 1)]


def _loss(scoring: Scoring, held: int) -> int:
    """What it costs to come last with this many cards, before thối."""
    ending = Ending(hands=(0, (1 << held) - 1), out=(0,), last_play=rules.parse_cards("AS"))
    return sum(p.cards for p in scoring.payments(ending) if p.reason != "rotten") if held else 0


def _anchors(scoring: Scoring) -> dict[str, str]:
    """Where the rules page explains the scoring, and each payment that has no section under its own name."""
    if scoring.unit == "cards":
        return {"scoring": "money"}
    own = "place" if scoring.has_places else scoring.name
    return {"scoring": "scorings", "place": own, "frozen": own, "rotten": "points"}
