"""What a hand's mistakes cost together. Each was priced from its own position, so their sum can be absurd."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.review.judging import Verdict
from games.rules import Record


class Total(NamedTuple):
    lost: float
    shares: dict[int, float]
    """By each mistake's step. They add up to `lost`."""
    prospect: float
    """The most that the seat could expect, at the deal or at any decision."""
    net: float
    """What it got, or in an unfinished hand what it could expect after its last decision."""


def total(record: Record, seat: int, worth: float, verdicts: Mapping[int, Verdict]) -> Total:
    """`worth` is the deal's, and `verdicts` are by step, in order."""
    prospects = [worth, *(verdict.expected for verdict in verdicts.values())]
    left_with = [worth, *(verdict.expected - verdict.loss for verdict in verdicts.values())][-1]
    result = record.replay().result()
    net = result.net[seat] if result else round(left_with, 2)
    gone_from = _gone_from(record, seat) if result else len(record.actions)
    present = {step: verdict for step, verdict in verdicts.items() if step < gone_from}
    costs: dict[int, float] = {}
    for chance in chances(present):
        last = [*chance.values()][-1]
        fall = _fall([*chance.values()], last.expected - last.loss)
        costs |= _shared(min(fall, sum(verdict.loss for verdict in chance.values())), _losses(chance))
    # To stop playing is one decision, whose cost is known: all that the hand still offered.
    if absent := {step: made for step, made in verdicts.items() if step >= gone_from and made.mistake}:
        costs |= _shared(_fall([*absent.values()], net), _losses(absent))
    lost = round(max(0.0, min(sum(costs.values()), max(prospects) - net)), 2)
    return Total(lost, _in_hundredths(lost, costs), max(prospects), net)


def _gone_from(record: Record, seat: int) -> int:
    """The step from which the clock made all of the seat's moves, if it made two or more."""
    missed: list[int] = []
    for position, (actor, action) in zip(record.positions(), record.actions, strict=False):
        if actor == seat:
            missed = [*missed, position.step] if action == position.timeout_action() else []
    return missed[0] if len(missed) > 1 else len(record.actions)


def chances(verdicts: Mapping[int, Verdict]) -> list[dict[int, Verdict]]:
    """Mistakes in a row miss the same chance if their better moves share a card."""
    chances: list[dict[int, Verdict]] = []
    missed = 0
    for step, verdict in verdicts.items():
        cards = verdict.best[2] if verdict.mistake and verdict.best else 0
        if cards & missed:
            chances[-1][step] = verdict
        elif verdict.mistake:
            chances.append({step: verdict})
        missed = cards
    return chances


def _fall(mistakes: Sequence[Verdict], left_with: float) -> float:
    """From the best that any of these mistakes passed up, and no less than the costliest of them."""
    return max(max(verdict.expected - left_with, verdict.loss) for verdict in mistakes)


def _losses(mistakes: Mapping[int, Verdict]) -> dict[int, float]:
    return {step: verdict.loss for step, verdict in mistakes.items()}


def _shared(amount: float, weights: Mapping[int, float]) -> dict[int, float]:
    return {step: amount * weight / sum(weights.values()) for step, weight in weights.items()}


def _in_hundredths(amount: float, weights: Mapping[int, float]) -> dict[int, float]:
    """The largest share takes what the rounding leaves over."""
    shares = {step: round(share, 2) for step, share in _shared(amount, weights).items()}
    if shares:
        largest = max(shares, key=shares.__getitem__)
        shares[largest] = round(shares[largest] + amount - sum(shares.values()), 2) + 0.0
    return shares
