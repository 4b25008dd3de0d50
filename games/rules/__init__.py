"""The rules of Tiến Lên Miền Nam (đếm lá) as pure Python: no Django, no clock, no randomness of its own."""

from .cards import Cards, check_card_names, each_card, format_cards, parse_cards
from .combinations import BOMBS, Kind, Play, combination
from .deal import Deal, commitment, fair_deal, first_lead
from .errors import BadCards, BadHouseRules, BadRecord, IllegalAction, UnfairDeal
from .fairness import verify_deal
from .funds import MIN_STAKES, WAGER_STAKES, net_chips, wager
from .house_rules import DEFAULT, HOUSE_RULE_VALUES, HouseRules
from .instant_wins import INSTANT_WINS
from .money import FROZEN_CARDS, INSTANT_WIN_CARDS, PRICES, Payment, Result, chop_price, rotten_items
from .plays import plays_in
from .position import LAST_CALL_SECONDS, PASS, TIMEOUT, Position
from .reader import read_records
from .record import Record, referee
from .trick import TrickPlay

__all__ = [
    "BOMBS",
    "DEFAULT",
    "FROZEN_CARDS",
    "HOUSE_RULE_VALUES",
    "INSTANT_WINS",
    "INSTANT_WIN_CARDS",
    "LAST_CALL_SECONDS",
    "MIN_STAKES",
    "PASS",
    "PRICES",
    "TIMEOUT",
    "WAGER_STAKES",
    "BadCards",
    "BadHouseRules",
    "BadRecord",
    "Cards",
    "Deal",
    "HouseRules",
    "IllegalAction",
    "Kind",
    "Payment",
    "Play",
    "Position",
    "Record",
    "Result",
    "TrickPlay",
    "UnfairDeal",
    "check_card_names",
    "chop_price",
    "combination",
    "commitment",
    "each_card",
    "fair_deal",
    "first_lead",
    "format_cards",
    "net_chips",
    "parse_cards",
    "plays_in",
    "read_records",
    "referee",
    "rotten_items",
    "verify_deal",
    "wager",
]
