"""The amounts, in points (điểm), that the scorings other than đếm lá share."""

from types import MappingProxyType

from .scoring import Scoring


class InPoints(Scoring):
    unit = "points"
    min_stakes = 4
    wager_stakes = 60
    prices = MappingProxyType({"black_two": 1, "red_two": 2, "three_pairs": 3, "quad": 4, "four_pairs": 6})
    frozen_price = 4
    instant_win_price = 4
