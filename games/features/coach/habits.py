"""The six habits that mistakes are sorted into. Each has the key of the lesson that teaches it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Habit(NamedTuple):
    key: str
    name: StrOrPromise
    advice: StrOrPromise  # a drill's hint
    reasons: tuple[str, ...]  # the codes in docs/review.md


HABITS = (
    Habit(
        "planning",
        _("Playing cards in the wrong order"),
        _("Plan the whole hand: which cards will win you a lead, and which must go on a lead?"),
        (
            "could_go_out",
            "unbeatable",
            "too_high",
            "too_low",
            "kept_lowest",
            "kept_loose",
            "sheds_more",
            "other_cards",
        ),
    ),
    Habit(
        "twos",
        _("Mistiming 2s and bombs"),
        _("Is this the moment for your strongest cards, or will they win you more later?"),
        ("spent_two", "spent_bomb", "could_chop"),
    ),
    Habit(
        "combinations",
        _("Breaking up combinations"),
        _("Find your straights and pairs first, and see which move leaves them whole."),
        ("broke",),
    ),
    Habit(
        "passing",
        _("Misjudging when to pass"),
        _("Would you miss the cards that answer this, or be glad to be rid of them?"),
        ("should_wait", "could_shed"),
    ),
    Habit(
        "blocking",
        _("Letting a short hand go out"),
        _("Look at how many cards each of the others has left."),
        ("last_card", "passed_to_short_hand"),
    ),
    Habit(
        "leftovers",
        _("Risking a shutout or a leftover 2"),
        _("If the hand ended soon, what would the cards that you hold cost you?"),
        ("risked_freezing", "kept_two", "kept_bomb"),
    ),
)

# Leaving and running out of time are no habits.
BY_REASON = {reason: habit for habit in HABITS for reason in habit.reasons}
