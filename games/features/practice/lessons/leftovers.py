from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem
from games.rules import PASS

LESSON = Lesson(
    key="leftovers",
    cover="QH 2C",
    title=_("Not getting shut out or stuck"),
    summary=_("When you cannot win, lose as little as you can."),
    idea=(
        _(
            "If you have played no card when someone goes out, you are shut out (cóng), and pay 26 "
            "cards instead of 13."
        ),
        _(
            "You also pay for being stuck (thối): 3 for a black 2, 6 for a red one, and 6 or more "
            "for a bomb. So when someone is nearly out, stop saving things and play them."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "4S 5H 6H 7D 8C 8H 9S JC QC QH KD KH AD",
                "3C 5C 7S 7H 8D 9C 9D 9H 10C JD AS AC AH",
                "4C 4D 5S 5D 6S 6C 7C 8S QS KS KC 2C 2H",
                "3S 3D 3H 4H 6D 10S 10D 10H JS JH QD 2S 2D",
            ),
            actions=(
                "1 3C,2 7C,3 JS,0,1 AS,2 2C,3 2D,1,2 4C 4D 5S 5D 6S 6C,3,2 8S,3 2S,0,1,2 2H,3,2 KS KC,3"
            ),
            prompt=_("You have not played a card yet. Bin played two kings, and has one card left."),
            answers=["KD KH"],
            explanation=_(
                "It breaks J-Q-K-A, but you can no longer be shut out. At worst you now pay 11 cards, not 26."
            ),
            tempting={
                PASS: _("Bin would lead that last card, and you would be shut out and pay 26."),
            },
        ),
        Problem(
            deal=(
                "3H 4C 4H 6C 6H 7C 8H 9D JC JD QS AS 2D",
                "3S 5C 6S 6D 7D 9S 9C 9H JS QD KC KD AC",
                "3C 3D 4S 5S 8C 10S 10C 10H JH QC KS AH 2S",
                "4D 5D 5H 7S 7H 8S 8D 10D QH KH AD 2C 2H",
            ),
            actions=(
                "3 5D 5H,0 6C 6H,1 9S 9C,2 10S 10C,3,0 JC JD,1,2,0 7C 8H 9D,1 JS QD KC,2 QC KS AH,3,0,1,"
                "2 3C 4S 5S,3 QH KH AD,0,1,2,3 7S 7H,0,1,2,3 8S 8D,0,1,2,3 4D,0 QS,1 KD,2 2S,3 2H,0,1,2,"
                "3 10D"
            ),
            prompt=_("Na played a 10, and has one card left. Your ace beats it, and so does your red 2."),
            answers=["2D"],
            explanation=_(
                "The 2♦ is the highest card left, so it stops Na. And you can no longer be stuck with "
                "it, which would cost 6."
            ),
            tempting={
                "AS": _(
                    "An ace and a 2 are still out. If Na has one, you are stuck with a red 2, for 6 more."
                ),
                PASS: _("Na may go out next, and you would pay for five cards and 6 more for the red 2."),
            },
        ),
    ),
)
