"""The planner's numbers. `python -m benchmarks.tune_bots` searches for those of one scoring."""

import json
from dataclasses import dataclass
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are the guesses that tuning starts from."""

    # What a piece of a plan is worth: at rank 3, and what it gains on the way up to the ace.
    single: float = -1.2
    single_slope: float = 0.6
    single_curve: float = 0.6
    pair: float = -1.0
    pair_slope: float = 0.8
    pair_curve: float = 0.6
    triple: float = -0.5
    triple_slope: float = 0.8
    straight: float = -0.8
    straight_slope: float = 0.9
    straight_length: float = 0.5
    single_two: float = 0.8
    pair_two: float = 1.2
    triple_two: float = 1.2
    three_pairs: float = 1.0
    quad: float = 1.8
    four_pairs: float = 2.5

    # Answering rather than passing. "Danger" grows as an opponent nears the end; "hold" is the chance
    # that a play wins the trick; "price" is what its cards would cost if they rotted; "doom" is danger
    # with many cards still to play.
    answer: float = 0.3
    answer_danger: float = 1.0
    answer_frozen: float = 0.3
    answer_frozen_danger: float = 3.0
    answer_owner_danger: float = 0.0
    answer_size: float = 0.0
    answer_size_danger: float = 0.3
    answer_price: float = 0.0
    answer_price_danger: float = 2.0
    answer_price_doom: float = 3.0
    answer_plan_doom: float = 0.5
    answer_two_exposed: float = 0.0
    answer_chop: float = 3.0
    answer_hold: float = 0.0
    answer_hold_danger: float = 0.5
    answer_hold_last_piece: float = 3.0
    answer_hold_two_pieces: float = 0.8
    answer_hold_strength: float = 0.2
    answer_last_piece: float = 0.0
    answer_block: float = 1.0
    answer_owner_out: float = 0.0

    # What is lost if a lone rival plays their last card, besides rot: for each card held, and in any case.
    at_risk_card: float = 1.0
    at_risk: float = 0.0

    # Choosing which piece to lead.
    lead_keep: float = 1.0
    lead_pair: float = 0.2
    lead_triple: float = 0.3
    lead_straight: float = 0.5
    lead_size: float = 0.1
    lead_size_danger: float = 0.3
    lead_height: float = -0.3
    lead_price: float = 0.0
    lead_price_danger: float = 1.5
    lead_price_doom: float = 3.0
    lead_hold: float = 0.0
    lead_hold_danger: float = 0.5
    lead_hold_last_piece: float = 3.0
    lead_run_out: float = 2.0
    lead_regain: float = 0.3
    lead_lets_out: float = -3.0
    lead_lets_out_single: float = -1.0
    lead_block_height: float = 2.0

    # How fast the chance to hold falls with each higher combination unseen, and danger with each card.
    beaten_single: float = 0.8
    beaten_pair: float = 0.4
    beaten_longer: float = 0.15
    danger_fade: float = 0.3


def tuned() -> dict[str, Weights]:
    """By the name of the scoring."""
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {scoring: Weights(**weights) for scoring, weights in stored.items()}
