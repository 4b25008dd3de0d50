"""How good thirteen cards are: what the normal bot nets with them, whatever the others were dealt."""

from bisect import bisect
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any

from games.bots.levels import PLANNERS
from games.bots.playout import Scene, play_out
from games.bots.prices import PRICES
from games.rules import Cards, Record, each_card, scoring_of
from games.rules.cards import DECK, HAND_SIZE
from games.rules.instant_wins import instant_winner

DEALS = 300
GRADES = ("very_weak", "weak", "average", "strong", "very_strong")
GRADE_BOUNDS = (-0.45, -0.27, 0.08, 0.5)
"""The expected net, in standard deviations of any seat's net. Most deals are below 0: a few win much."""


def appraise(record: Record, seat: int) -> dict[str, Any]:
    seats = [other for other, hand in enumerate(record.deal) if hand]
    hand, rules = record.deal[seat] or 0, record.rules
    if instant_winner([hand], opening=record.opening, rules=rules):
        return {"worth": float(scoring_of(rules).instant_win_price * (len(seats) - 1)), "grade": GRADES[-1]}
    me, lead, planner = seats.index(seat), seats.index(record.lead), PLANNERS[rules.scoring]
    scene = Scene(
        PRICES[rules.scoring], lead, pass_locks=rules.pass_locks, chop_out_of_turn=rules.chop_out_of_turn
    )
    random, unseen, results = Random(f"deal {hand}"), each_card(DECK ^ hand), []
    for _ in range(DEALS):
        deal = _other_hands(unseen, len(seats) - 1, random)
        deal.insert(me, hand)
        first = planner.lead(deal[lead], DECK ^ deal[lead], HAND_SIZE, HAND_SIZE * (len(seats) - 1))
        results.append(play_out(scene, deal, [planner] * len(seats), lead, first))
    worth = fmean(nets[me] for nets in results)
    spread = sqrt(fmean(net * net for nets in results for net in nets))
    return {"worth": round(worth, 1) + 0.0, "grade": GRADES[bisect(GRADE_BOUNDS, worth / spread)]}


def _other_hands(unseen: list[Cards], count: int, random: Random) -> list[Cards]:
    random.shuffle(unseen)
    return [sum(unseen[HAND_SIZE * player : HAND_SIZE * (player + 1)]) for player in range(count)]
