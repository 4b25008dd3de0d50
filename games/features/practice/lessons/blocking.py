from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem
from games.rules import PASS

LESSON = Lesson(
    key="blocking",
    cover="9S 9H",
    title=_("Stopping a player with one card"),
    summary=_("Give them no single that they can beat."),
    idea=(
        _(
            "A player with one card goes out on any lower single. So watch the counts, above all "
            "that of the player after you."
        ),
        _(
            "Lead pairs and straights, which one card cannot answer. When you must play a single, "
            "play your highest."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "3C 4S 4D 4H 5S 5C 5D 6S 6D 9H QD KD 2H",
                "3D 3H 5H 8S 9C 10H JS JD QH KC AH 2C 2D",
                "3S 6C 6H 7S 8C 8H 9S 10C JC QS QC AS AD",
                "4C 7C 7D 7H 8D 9D 10S 10D JH KS KH AC 2S",
            ),
            actions=(
                "0 3C 4S 5S,1 8S 9C 10H,2 9S 10C JC,3 9D 10S JH,0,1 QH KC AH,2,3,1 3D 3H,2 6C 6H,3 KS KH,0,"
                "1 2C 2D,2,3,1 JS JD,2 QS QC,3,0,1,2 8C 8H,3,0,1,2 AS AD,3,0,1,2 3S,3 AC,0 2H,1,2,3,"
                "0 4D 4H 5C 5D 6S 6D,1,2,3,0 QD,1,2,3 2S,0,3 7C 7D 7H,0,1,2,3 4C"
            ),
            prompt=_("Na played a 4. Tèo is next, with one card. No card above a 10 is still out."),
            answers=["KD"],
            explanation=_("Nobody can beat the K, so you lead next and go out with the 9."),
            tempting={
                "9H": _("The 10♦ is still out. If it is someone's last card, they go out before you."),
                PASS: _("Then Tèo needs only to beat a 4, and goes out."),
            },
        ),
        Problem(
            deal=(
                "4C 4H 6H 7D 7H 10D 10H JS JC JH QS QD AH",
                "4D 6D 7S 8C 8H 9H 10S JD QC QH KH AS AC",
                "3S 3C 5S 5C 5H 7C 9S 9C KS KD 2C 2D 2H",
                "3D 3H 4S 5D 6S 6C 8S 8D 9D 10C KC AD 2S",
            ),
            actions=(
                "2 5S 5C 5H,3,0,1,2 3S 3C,3 3D 3H,0 4C 4H,1 AS AC,2,3,0,1 6D 7S 8C 9H 10S JD QC KH,2,3,0,"
                "1 4D,2 7C,3 8S,0 JS,1 QH,2 2H,3,0 10D 10H JC JH QS QD,1,2"
            ),
            prompt=_("You lead. Tèo is next, with one card, and three 2s are still out."),
            answers=["7D 7H"],
            explanation=_(
                "One card cannot answer a pair. Whatever happens next, you have two cards fewer to pay for."
            ),
            tempting={
                "6H": _("Most unseen cards beat the 6, so Tèo would probably go out at once."),
                "AH": _("Tèo's card may be a 2. You have a play that no single card can answer."),
            },
            otherwise=_("A lone 7 lets Tèo out. Together, your 7s do not."),
        ),
        Problem(
            deal=(
                "3H 6C 7C 8S 8D 8H 9H JC JH QD AC 2C 2H",
                "3S 3C 4D 5D 5H 6D 7S 8C 9C 10H QS QC KH",
                "4S 4C 4H 5S 7D 7H 9D 10S 10C QH KD AS AD",
                "3D 5C 6S 6H 9S 10D JS JD KS KC AH 2S 2D",
            ),
            actions=(
                "2 4S 4C 4H,3,0,1,2 7D 7H,3 KS KC,0,1,2 AS AD,3 2S 2D,2,3 6S 6H,0 8S 8D,1 QS QC,2,3,0 2C 2H,"
                "1,0 6C 7C 8H 9H,1 7S 8C 9C 10H,2,3,0,1 3S 4D 5D 6D,2,3,0,1 3C,2 5S,3 5C,0 QD,1 KH,2,3 AH,0,"
                "1,3 9S 10D JS,0,1,2,3 3D"
            ),
            prompt=_("Tèo and Na have one card each. The 2s and the other aces have all gone."),
            answers=["AC"],
            explanation=_(
                "Nothing beats the ace. Then lead the jacks, which neither of them can answer, and keep "
                "the 3 for last."
            ),
            tempting={
                "3H": _("It is the cheapest answer, but Tèo beats it with any card and goes out."),
                **dict.fromkeys(
                    ["JC", "JH"],
                    _("A Q and a K are still out, and you would split the pair that could stop them both."),
                ),
                PASS: _("Then Tèo needs only to beat a 3, and goes out."),
            },
        ),
    ),
)
