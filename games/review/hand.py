"""A whole hand's review, within one budget of work."""

from collections.abc import Callable
from typing import Any

from games.review.choices import action_of, choices
from games.review.deal import appraise
from games.review.judging import judge
from games.review.reasons import reason
from games.rules import Record, scoring_of

WORK = 900_000
SHARE = 0.18
"""Of the work that is left, what one decision may take. So no verdict depends on how the hand went on."""


class BadSeat(ValueError):
    """Nobody was dealt in at that seat."""


def review(record: Record, seat: int, progress: Callable[[int], None] | None = None) -> dict[str, Any]:
    """The line of docs/review.md. The record must replay. `progress` hears the percentage done."""
    if seat not in range(len(record.deal)) or not record.deal[seat]:
        raise BadSeat(f"Nobody was dealt in at seat {seat}.")
    deal, work, lost, decisions = appraise(record, seat), WORK, 0.0, []
    found = list(choices(record, seat))
    for done, choice in enumerate(found, 1):
        if progress:
            progress(100 * done // (len(found) + 1))
        verdict = judge(choice, max(1, int(work * SHARE)))
        work -= verdict.work
        lost += verdict.loss * verdict.mistake
        decision = {
            "step": choice.view.now.step,
            "played": choice.action,
            "best": choice.action if verdict.best == choice.played else action_of(verdict.best),
            "loss": verdict.loss,
            "error": verdict.error,
            "mistake": verdict.mistake,
        }
        decisions.append(decision | {"reason": reason(choice, verdict.best)} if verdict.mistake else decision)
    unit = scoring_of(record.rules).unit
    return {"seat": seat, "decisions": decisions, "lost": round(lost, 2), "unit": unit, "deal": deal}
