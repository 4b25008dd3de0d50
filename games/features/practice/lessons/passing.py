from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem
from games.rules import PASS

LESSON = Lesson(
    key="passing",
    cover="KC AD",
    title=_("Passing on purpose"),
    summary=_("You need not beat everything that you can."),
    idea=(
        _("A pass costs you one round. An answer that wrecks your hand can cost you the whole game."),
        _(
            "If every answer breaks something good, and nobody is close to going out, pass. If an "
            "answer fits your plan, play it."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "5C 5D 6C 7S 7H 8S 9C 10C JD JH QD KC 2H",
                "3C 3D 4S 4D 5S 5H 8C 8D 10D JC KS AC AH",
                "4C 6D 8H 9H 10S 10H JS QC QH KD KH AS AD",
                "3S 3H 4H 6S 6H 7C 7D 9S 9D QS 2S 2C 2D",
            ),
            actions=("3 3S 3H,0 5C 5D,1 8C 8D,2,3 9S 9D"),
            prompt=_("Na played a pair of 9s, and your jacks beat it. Nobody is close to going out."),
            answers=[PASS],
            explanation=_(
                "You keep a straight of eight cards, from 6 to K. Once the 2♥ wins you a lead, they all "
                "go at once."
            ),
            tempting={
                "JD JH": _("One of those jacks holds a straight of eight together, from 6 to K."),
            },
        ),
        Problem(
            deal=(
                "5D 6S 6C 6H 7S 7C 7H 8S 8C 8H QS QH 2C",
                "3S 3D 3H 5S 6D 7D 9D 9H JS JD AH 2S 2D",
                "3C 4C 4H 9C 10S 10C 10D 10H JC KS AS AC 2H",
                "4S 4D 5C 5H 8D 9S JH QC QD KC KD KH AD",
            ),
            actions=(
                "0 5D 6S 7S 8S,1,2,3 JH QC KC AD,0,3 4S 4D,0 QS QH,1 2S 2D,2 10S 10C 10D 10H,3,0,1,2 4C 4H,"
                "3 5C 5H"
            ),
            prompt=_("Na played a pair of 5s. You have three pairs that beat it."),
            answers=[PASS],
            explanation=_(
                "Your hand is just two plays: the 2, and three pairs in a row. If a higher 2 beats "
                "yours, you chop it and go out."
            ),
            tempting={
                **dict.fromkeys(
                    ["6C 6H", "7C 7H", "8C 8H"],
                    _("Together those pairs are one play, which can chop. Apart they are three weak ones."),
                ),
            },
        ),
        Problem(
            deal=(
                "3H 4S 5C 7S 7C 7D 7H 8S 8C 10H JD QC 2D",
                "3C 5S 5H 6D 9S 9D 10D JH QD KS KD AD 2H",
                "3D 4C 6S 8D 8H 9H 10S 10C JC QS KC AS AH",
                "3S 4D 4H 5D 6C 6H 9C JS QH KH AC 2S 2C",
            ),
            actions=(
                "3 3S 4D 5D 6C,0,1 9S 10D JH QD,2 10S JC QS KC,3 JS QH KH AC,1,2,3 4H,0 2D,1 2H,2,3,"
                "0 7S 7C 7D 7H,1,0 3H 4S 5C,1,2 8D 9H 10C,3"
            ),
            prompt=_("Bin played a straight, and the others have passed. Is this a time to wait too?"),
            answers=["10H JD QC"],
            explanation=_("This answer breaks nothing. If Bin cannot beat it, you lead your 8s and go out."),
            tempting={
                PASS: _("Pass only to protect something. Your straight breaks nothing, and leaves one play."),
            },
        ),
    ),
)
