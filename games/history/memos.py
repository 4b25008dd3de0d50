"""A transfer's memo in words."""

from django.utils.translation import gettext_lazy as _

MEMOS = {
    "wager": _("Wager held"),
    "wager_returned": _("Wager returned"),
    "cards_left": _("Cards left"),
    "frozen": _("Frozen"),
    "three_of_spades": _("Out on the 3♠"),
    "instant_win": _("Instant win"),
    "chop": _("Chop"),
    "rotten": _("Rotten"),
    "rotten:black_two": _("Rotten black 2"),
    "rotten:red_two": _("Rotten red 2"),
    "rotten:three_pairs": _("Rotten three pairs"),
    "rotten:quad": _("Rotten quad"),
    "rotten:four_pairs": _("Rotten four pairs"),
    "short_funds": _("Not paid: beyond a loser's wager"),
}


def describe(memo: str) -> str:
    return str(MEMOS.get(memo, memo))
