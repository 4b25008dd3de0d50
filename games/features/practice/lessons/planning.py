from django.utils.translation import gettext_lazy as _

from games.features.practice.lessons.lesson import Lesson, Problem

LESSON = Lesson(
    key="planning",
    cover="3S 4D 5C",
    title=_("Planning a hand"),
    summary=_("Count your plays, and choose their order."),
    idea=(
        _(
            "Before you lead, sort your cards into as few plays as you can. Then ask which of them "
            "could win the lead back."
        ),
        _(
            "Lead a weak play while you hold a strong one of the same kind. If you hold none, lead "
            "your strongest and keep the weakest for last: it does not matter that your last play "
            "is low."
        ),
    ),
    problems=(
        Problem(
            deal=(
                "4D 5H 6D 8S 8C 10S 10C JS QH KC AH 2D 2H",
                "3H 4H 7S 7D 8H 9S JC QS QC QD KS KH AD",
                "3C 5S 6S 6H 7C 7H 10D JD KD AS AC 2S 2C",
                "3S 3D 4S 4C 5C 5D 6C 8D 9C 9D 9H 10H JH",
            ),
            actions=(
                "3 8D 9C 10H JH,0 JS QH KC AH,1,2,3,0 4D 5H 6D,1 7S 8H 9S,2,3,0,1 JC QS KS,2,3,0,1 3H,2 5S,"
                "3 6C,0 8S,1 QC,2 KD,3,0 2D,1,2"
            ),
            prompt=_("You lead, with three plays: the 8, the pair and the 2♥. Which goes first?"),
            answers=["8C"],
            explanation=_(
                "Lead the 8, win the lead back with the 2♥, and go out with the pair. Only a chop can "
                "stop you."
            ),
            tempting={
                "2H": _("You have the lead already. Spend the 2 now, and nothing is left to win it back."),
                "10S 10C": _("If a higher pair comes, your one 2 cannot answer it, and the lead is gone."),
            },
            otherwise=_("That splits your pair, so you still need three more plays."),
        ),
        Problem(
            deal=(
                "4S 5S 5C 5D 5H 6S 8H 9D 10S 10H JD QH KD",
                "3C 3D 4C 4D 6C 6H 7C 9C 10C QS KC AC 2H",
                "3S 7H 8C 9H JS JC JH QC QD KS 2S 2C 2D",
                "3H 4H 6D 7S 7D 8S 8D 9S 10D KH AS AD AH",
            ),
            actions=(
                "0 4S,1 7C,2 QC,3 KH,0,1 2H,2,3,1 3C 3D,2 JS JC,3 AS AD,0,1,2,3 6D 7S 8S,0 8H 9D 10S,"
                "1 QS KC AC,2,3,0,1 4C 4D,2 2S 2C,3,0 5S 5C 5D 5H,1,2"
            ),
            prompt=_("You lead again, but this time you have no 2. Which of your two plays goes first?"),
            answers=["10H JD QH KD"],
            explanation=_(
                "A long, high straight is hard to beat, so you will probably lead again and go out with "
                "the 6."
            ),
            tempting={
                "6S": _("The 6 will be beaten, and you could answer only by breaking your straight."),
            },
            otherwise=_("That breaks the straight, and leaves you more plays to get rid of."),
        ),
        Problem(
            deal=(
                "4C 5S 6S 7H 8C 8H 9H JD QC QD KC KD AC",
                "3H 4H 5D 6C 6D 6H 8D 9S 10C 10H QS AS AD",
                "3C 3D 4S 5C 5H 7D 10D JS JC JH KS 2C 2D",
                "3S 4D 7S 7C 8S 9C 9D 10S QH KH AH 2S 2H",
            ),
            actions=("2 3C 3D,3 7S 7C,0 8C 8H,1 AS AD,2,3,0,1 3H 4H 5D 6C,2,3,0 4C 5S 6S 7H,1"),
            prompt=_("The longest play is not always the best. How few plays can these seven cards make?"),
            answers=["JD QC KC", "JD QC KD", "JD QD KC", "JD QD KD"],
            explanation=_(
                "J-Q-K and Q-K-A are two straights. The lower goes first, the higher can win the lead "
                "back, and the 9 goes last."
            ),
            tempting={
                **dict.fromkeys(
                    ["JD QC KC AC", "JD QC KD AC", "JD QD KC AC", "JD QD KD AC"],
                    _("That leaves three loose cards: 9, Q and K. Look for two straights instead."),
                ),
                **dict.fromkeys(
                    ["QC KC AC", "QC KD AC", "QD KC AC", "QD KD AC"],
                    _("Right straights, wrong order. Keep the higher one to win the lead back."),
                ),
                "9H": _("The 9 gives the lead away, and no single of yours is sure to win it back."),
            },
            otherwise=_("That takes cards from your straights. Six of these cards make just two plays."),
        ),
    ),
)
