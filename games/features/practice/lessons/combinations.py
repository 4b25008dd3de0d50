from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem
from games.rules import PASS

LESSON = Lesson(
    key="combinations",
    cover="7S 7C 7D",
    title=_("Keeping combinations whole"),
    summary=_("Look at what a move leaves in your hand."),
    idea=(
        _(
            "A straight or a pair gets rid of several cards in one turn. Take a card out of it, and "
            "the rest may need a turn each."
        ),
        _(
            "So the lowest answer is not always the cheapest. Answer with cards that you need for "
            "nothing else, even if they are higher."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "4S 5C 7S 8C 9S 9H 10C JH QS KS KD AC 2H",
                "3S 3C 4H 5S 5H 6C 6D 7C 9C 10S 10H QC AD",
                "4D 5D 6S 6H 7H 9D JS JD QD KC AS 2C 2D",
                "3D 3H 4C 7D 8S 8D 8H 10D JC QH KH AH 2S",
            ),
            actions=("1 5S 6C 7C,2 QD KC AS,3,0 QS KS AC,1,2,0 4S,1 9C,2 9D,3 10D"),
            prompt=_("Na played a 10. Three of your cards beat it. Which can you spare?"),
            answers=["KD"],
            explanation=_(
                "The K was loose. Your straight from 7 to J is whole, and the 2 can win the lead for it."
            ),
            tempting={
                "JH": _("The J would leave with your straight for free. The K needs a turn of its own."),
                "2H": _("You need the 2 later, to win the lead for your straight."),
                PASS: _("You have a loose card that beats the 10. Get rid of it while you can."),
            },
        ),
        Problem(
            deal=(
                "3S 3C 3D 5C 6D 7D 10C 10D JD QC KC 2D 2H",
                "3H 4H 5H 7S 9S 9H 10H QS QH KS KD AS 2C",
                "4C 4D 5S 6S 7H 8C 8H 9D 10S JH KH AD 2S",
                "4S 5D 6C 6H 7C 8S 8D 9C JS JC QD AC AH",
            ),
            actions=(
                "3 4S 5D 6C 7C 8S 9C,0,1,2 5S 6S 7H 8C 9D 10S,3,2 4C 4D,3 JS JC,0 2D 2H,1,2,3,0 5C 6D 7D,"
                "1 QS KS AS,2,3,0,1 3H 4H 5H,2,3"
            ),
            prompt=_("Tèo played a straight of three. You can make two that beat it. Which one?"),
            answers=["JD QC KC"],
            explanation=_(
                "J-Q-K leaves a triple and a pair, which is two plays. 10-J-Q would have left three."
            ),
            tempting={
                **dict.fromkeys(
                    ["10C JD QC", "10D JD QC"],
                    _("That splits your 10s, and leaves a loose 10 and a loose K."),
                ),
                PASS: _("One of your straights breaks nothing, and could win you the lead."),
            },
        ),
        Problem(
            deal=(
                "3S 3D 5H 6C 7C 8S 8H 9D 9H 10S 10C QD AC",
                "3H 4C 4H 5C 6S 6H 9S 10D JS JH QC KD KH",
                "4S 6D 7S 7D 8C 9C 10H JC JD QS QH AS 2D",
                "3C 4D 5S 5D 7H 8D KS KC AD AH 2S 2C 2H",
            ),
            actions=(
                "3 3C 4D 5S,0 5H 6C 7C,1 9S 10D JS,2,3,0,1 3H 4C 5C 6S,2 6D 7S 8C 9C,3,0,1,2 4S,3 5D,0 QD,"
                "1 KD,2 AS,3 AD,0,1,2 2D,3 2H,2,3 7H"
            ),
            prompt=_("Na played a 7. Seven of your cards beat it, but look at them together first."),
            answers=["AC"],
            explanation=_(
                "8-8-9-9-10-10 is three pairs in a row. It can chop a 2, which wins you the lead and a "
                "payment."
            ),
            tempting={
                **dict.fromkeys(
                    ["8S", "8H", "9D", "9H", "10S", "10C"],
                    _("That card is part of three pairs in a row, the best thing in your hand."),
                ),
                PASS: _("Your ace is loose. Play it, and it may even draw out a 2 for you to chop."),
            },
        ),
    ),
)
