from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem
from games.rules import PASS

LESSON = Lesson(
    key="twos",
    cover="2S 2H",
    title=_("When to spend a 2"),
    summary=_("A 2 buys a lead. Spend it when you can use one."),
    idea=(
        _(
            "A 2 nearly always wins the round, so each 2 is worth one lead. A lead is worth most "
            "when you can run the rest of your cards from it."
        ),
        _(
            "Until then, answer with a loose card, or pass. Two 2s played apart buy two leads, and "
            "as a pair only one."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "5C 7C 8S 8D 8H 9S 10S JC JH KH AS AH 2S",
                "3D 3H 4D 5S 5H 6C 7D 9D 9H JS KC AC 2D",
                "3S 4C 4H 6S 7H 10C 10D JD QS QC QD AD 2H",
                "3C 4S 5D 6D 6H 7S 8C 9C 10H QH KS KD 2C",
            ),
            actions=(
                "2 3S,3 6D,0 JC,1 KC,2 AD,3 2C,0,1 2D,2 2H,3,1,2 4C 4H,3 KS KD,0 AS AH,1,2,3,0 5C,1 5H,2 6S,"
                "3 QH"
            ),
            prompt=_("Na played the Q♥, and everyone has plenty of cards left. What do you answer?"),
            answers=["KH"],
            explanation=_(
                "The K is in no combination, so it goes for free. Your 2 is still there to win the lead "
                "for the straight."
            ),
            tempting={
                "2S": _("The K would do. Without the 2, you have nothing strong to win a later lead."),
                PASS: _("Keeping the 2 is right, but this is a free chance to get rid of your K."),
            },
        ),
        Problem(
            deal=(
                "3D 5C 5H 6S 6D 9H 10D JC QS QC AH 2D 2H",
                "4C 5D 6H 7S 7H 8H 9S 9C 10C JS QH KH AC",
                "3S 3C 3H 4S 5S 8S 8C 9D 10S JD JH KS AS",
                "4D 4H 6C 7C 7D 8D 10H QD KC KD AD 2S 2C",
            ),
            actions=("0 5C 5H,1 9S 9C,2 JD JH,3,0 QS QC,1,2,0 6S 6D,1 7S 7H,2 8S 8C,3 KC KD"),
            prompt=_("Na played a pair of kings. Only your two 2s can beat it. Is it worth them?"),
            answers=[PASS],
            explanation=_(
                "Played one at a time, your 2s can win two leads: one for the straight, and one for the 3."
            ),
            tempting={
                "2D 2H": _("Both 2s would buy one lead, and you would still have three plays to make."),
            },
        ),
        Problem(
            deal=(
                "5S 5H 6C 6D 8S 9S 9C QS QC QH KH AH 2D",
                "3C 3D 4S 4C 4D 4H 8H 9D 10S JS KC AD 2C",
                "3S 3H 5D 7H 8C 8D 9H 10H JD JH QD AC 2S",
                "5C 6S 6H 7S 7C 7D 10C 10D JC KS KD AS 2H",
            ),
            actions=(
                "0 5S 5H,1,2 8C 8D,3 10C 10D,0 QS QC,2,3 KS KD,0,3 5C,0 8S,1 KC,2 AC,3 2H,0,1 4S 4C 4D 4H,2,"
                "3,1 3C 3D,2 3S 3H,3 6S 6H,0 9S 9C,1,2 JD JH,3,0,2 5D,3 JC"
            ),
            prompt=_("Na played a jack. The 2♥ has gone, so your 2♦ is the highest card left."),
            answers=["2D"],
            explanation=_(
                "Now a lead wins the hand: no straight beats your Q-K-A♥, and the 6s go last. This is "
                "what you kept the 2 for."
            ),
            tempting={
                **dict.fromkeys(
                    ["QH", "KH", "AH"],
                    _("That saves the 2 but breaks your straight. What could you do with the lead?"),
                ),
                PASS: _("Why wait? With the lead, you would be two plays from going out."),
            },
        ),
    ),
)
