"""A lesson in strategy: one idea, and a few positions in each of which the learner makes one move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django_stubs_ext import StrOrPromise

from games import rules
from games.puzzles.puzzle import parse_actions

YOU = 0


@dataclass(frozen=True)
class Problem:
    deal: Sequence[str]
    actions: str  # up to the learner's turn, written as a puzzle's are
    prompt: StrOrPromise
    answers: Sequence[str]  # The first is the hint.
    explanation: StrOrPromise
    tempting: Mapping[str, StrOrPromise]  # wrong moves, each with its own reason
    otherwise: StrOrPromise = ""  # why any other move is wrong, if there is another

    @cached_property
    def record(self) -> rules.Record:
        actions = parse_actions(self.actions)
        deal = [rules.parse_cards(cards) for cards in self.deal]
        return rules.Record(deal, lead=actions[0][0], opening=False, actions=actions)

    @cached_property
    def position(self) -> rules.Position:
        return self.record.replay().close_last_call()

    def objection(self, action: str) -> StrOrPromise | None:
        """Why a legal action is not accepted, or None if it is."""
        return None if action in self.answers else self.tempting.get(action, self.otherwise)


@dataclass(frozen=True)
class Lesson:
    key: str
    cover: str  # the cards that stand for it in the list of lessons
    title: StrOrPromise
    summary: StrOrPromise
    idea: Sequence[StrOrPromise]  # its paragraphs
    problems: Sequence[Problem]
