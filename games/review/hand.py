"""A whole hand's review, within one budget of work."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from games.review.choices import Choice, action_of, choices
from games.review.deal import appraise
from games.review.judging import Verdict, judge
from games.review.reasons import reason
from games.rules import Record, scoring_of

WORK = 750_000
SHARE = 0.18
"""Of the work that is left, what one decision may take. So no verdict depends on how the hand went on."""


class BadSeat(ValueError):
    """Nobody was dealt in at that seat."""


def review(
    record: Record, seat: int, progress: Callable[[int], None] | None = None, *, work: int = WORK
) -> dict[str, Any]:
    """The line of docs/review.md. The record must replay. `progress` hears the percentage done."""
    if seat not in range(len(record.deal)) or not record.deal[seat]:
        raise BadSeat(f"Nobody was dealt in at seat {seat}.")
    deal, found, lost, decisions = appraise(record, seat), list(choices(record, seat)), 0.0, []
    for done, (choice, verdict) in enumerate(verdicts(found, work), 1):
        decisions.append(_decision(choice, verdict))
        lost += verdict.loss * verdict.mistake
        if progress:
            progress(100 * done // len(found))
    unit = scoring_of(record.rules).unit
    return {"seat": seat, "decisions": decisions, "lost": round(lost, 2), "unit": unit, "deal": deal}


def verdicts(found: Iterable[Choice], work: int = WORK) -> Iterator[tuple[Choice, Verdict]]:
    for choice in found:
        verdict = judge(choice, max(1, int(work * SHARE)))
        work -= verdict.work
        yield choice, verdict


def _decision(choice: Choice, verdict: Verdict) -> dict[str, Any]:
    decision = {
        "step": choice.view.now.step,
        "played": choice.action,
        "best": choice.action if verdict.best == choice.played else action_of(verdict.best),
        "loss": verdict.loss,
        "error": verdict.error,
        "mistake": verdict.mistake,
    }
    return decision | {"reason": reason(choice, verdict.best)} if verdict.mistake else decision
