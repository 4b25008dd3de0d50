"""The page that teaches the game, under the house rules that its address names.

Its prices, and the sums in its examples, come from the rules code.
"""

from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games import rules
from games.pages import house_rules
from games.pages.fields import HouseRulesForm
from games.play import clock, no_clock, turns
from games.play.kinds import ordinary
from games.play.people import presence
from games.rules.instant_wins import SHORT_LIST
from games.rules.scorings.places import LAST_PAYS_FIRST, PLACES, THIRD_PAYS_SECOND
from games.rules.scorings.winner_takes_all import LOSER_PAYS


class Example(NamedTuple):
    key: str  # its name in games.rules
    name: StrOrPromise
    cards: str
    note: StrOrPromise = ""


COMBINATIONS = (
    Example("single", _("Single"), "9D", _("Any one card.")),
    Example("pair", _("Pair"), "7S 7H", _("Two cards of one rank.")),
    Example("triple", _("Triple"), "QS QC QD", _("Three cards of one rank.")),
    Example("straight", _("Straight"), "8C 9D 10S JH QS", _("Three or more ranks in a row, without a 2.")),
)
BOMBS = (
    Example("three_pairs", _("Three pairs"), "4S 4D 5C 5H 6S 6H", _("Three pairs in a row, without 2s.")),
    Example("quad", _("Four of a kind"), "8S 8C 8D 8H", _("All four cards of one rank.")),
    Example(
        "four_pairs", _("Four pairs"), "9S 9D 10C 10H JS JD QC QH", _("Four pairs in a row, without 2s.")
    ),
)
PRICED = (Example("black_two", _("Black 2"), "2S"), Example("red_two", _("Red 2"), "2H"), *BOMBS)
OPENING_WINS = (
    Example("four_threes", _("Four 3s"), "3S 3C 3D 3H"),
    Example("three_pairs_with_three_of_spades", _("Three pairs in a row with the 3♠"), "3S 3D 4C 4H 5S 5H"),
)
OTHER_WINS = (
    Example("one_colour_dragon", _("Dragon of one colour"), "3H 4D 5H 6H 7D 8H 9D 10D JH QD KH AH"),
    Example("dragon", _("Dragon, 3 to A"), "3S 4D 5C 6H 7S 8D 9C 10H JS QD KC AH"),
    Example("four_twos", _("Four 2s"), "2S 2C 2D 2H"),
    Example("one_colour", _("13 cards of one colour"), "3S 4S 4C 6C 7S 8S 8C 10C JS QC KS AC 2S"),
    Example("six_consecutive_pairs", _("Six pairs in a row"), "6S 6D 7C 7H 8S 8H 9C 9D 10S 10D JC JH"),
    Example("two_quads", _("Four of a kind, twice"), "5S 5C 5D 5H KS KC KD KH"),
    Example("five_consecutive_pairs", _("Five pairs in a row"), "7S 7D 8C 8H 9S 9H 10C 10D JS JD"),
    Example("six_pairs", _("Six pairs"), "3C 3H 5S 5D 8C 8D 9S 9H QS QD AC AH"),
)
SHORT_WINS = [win for win in OTHER_WINS if win.key in {test.__name__ for test in SHORT_LIST}]
CHAIN = ("2H", "4S 4D 5C 5H 6S 6H", "8S 8C 8D 8H")
LEFTOVERS = "5C 9D JS KH 2H"
EXAMPLE_STAKE = 100


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    form = HouseRulesForm(request.GET)
    chosen = form.house_rules() if form.is_valid() else {}
    here = rules.HouseRules.from_json(chosen)
    context = {
        "form": form,
        "here": here,
        "chosen": house_rules.as_texts(chosen),
        "name": house_rules.named(chosen),
        "is_default": not chosen,
        "is_preset": here in rules.PRESETS.values(),
        "scoring": house_rules.scoring_option(here.scoring),
        "house_rules": [(rule, rule.option(getattr(here, rule.key))) for rule in house_rules.HOUSE_RULES],
        "presets": [(one, house_rules.badges(rules.PRESETS[one.name].to_json())) for one in form.presets],
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "site/rules.html", context | _figures(rules.scoring_of(here)), status=status)


def _amount(count: int, scoring: rules.Scoring) -> str:
    if scoring.unit == "cards":
        return _("%(cards)s cards") % {"cards": count}
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": count}


def _figures(scoring: rules.Scoring) -> dict[str, object]:
    chopped = (rules.combination(rules.parse_cards(cards)) for cards in CHAIN[:-1])
    chain_prices = [scoring.chop_price(play) for play in chopped if play]
    leftovers = rules.parse_cards(LEFTOVERS)
    rotten = sum(rules.PRICES[item] for item in rules.rotten_items(leftovers))
    owed = leftovers.bit_count() + rotten
    return {
        "combinations": COMBINATIONS,
        "bombs": BOMBS,
        "prices": [(item, rules.PRICES[item.key]) for item in PRICED],
        "opening_wins": OPENING_WINS,
        "other_wins": OTHER_WINS,
        "short_wins": SHORT_WINS,
        "chain": {"plays": CHAIN, "prices": chain_prices, "total": _amount(sum(chain_prices), scoring)},
        "bill": {
            "cards": LEFTOVERS,
            "left": leftovers.bit_count(),
            "rotten": rotten,
            "total": owed,
            "stake": EXAMPLE_STAKE,
            "chips": owed * EXAMPLE_STAKE,
        },
        "points": {
            "prices": [(item, PLACES.prices[item.key]) for item in PRICED],
            "last_pays": LAST_PAYS_FIRST,
            "third_pays": THIRD_PAYS_SECOND,
            "loser_pays": LOSER_PAYS,
            "frozen": PLACES.frozen_price,
            "instant_win": PLACES.instant_win_price,
            "min_stakes": PLACES.min_stakes,
            "wager_stakes": PLACES.wager_stakes,
        },
        "instant_win_price": _amount(scoring.instant_win_price, scoring),
        "frozen_cards": rules.FROZEN_CARDS,
        "min_stakes": scoring.min_stakes,
        "wager_stakes": scoring.wager_stakes,
        "last_call_seconds": rules.LAST_CALL_SECONDS,
        "turn_seconds": settings.TURN_SECONDS,
        "deserted_minutes": turns.ABSENT_SECONDS // 60,
        "untimed_minutes": turns.UNTIMED_SECONDS // 60,
        "ready_lapse_seconds": presence.READY_LAPSE_SECONDS,
        "ready_seconds": clock.READY_SECONDS,
        "offline_seconds": ordinary.OFFLINE_SECONDS,
        "private_offline_minutes": ordinary.PRIVATE_OFFLINE_SECONDS // 60,
        "host_offline_seconds": clock.HOST_OFFLINE_SECONDS,
        "offline_turn_minutes": no_clock.OFFLINE_SECONDS // 60,
    }
