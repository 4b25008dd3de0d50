"""A player's costliest habits, the bot that they play like, and their next step."""

import re
from itertools import count

import pytest

from games.bots import LEVELS
from games.features.coach import likeness, mistakes, reports
from games.features.coach.habits import BY_REASON, HABITS
from games.features.coach.next_step import DRILLS_A_DAY, Facts, Step, choose
from games.features.practice.lessons import LESSONS
from games.features.reviews.models import Review
from games.models import Hand, Participant
from games.rules import SCORINGS
from harness.server import ROOT
from tests.coach.conftest import line_of, mistake

MANUAL = (ROOT / "docs/review.md").read_text()
_ids = count(1)
pytestmark = pytest.mark.sqlite


def reviews(times, *decisions, scoring="cards", seats=4):
    hand = Hand(deal=["3S"] * seats + [None] * (4 - seats), log=[[0, "3S", "command"]] * 9)
    return [
        Review(pk=next(_ids), player=Participant(hand=hand, scoring=scoring), line=line_of(decisions))
        for _ in range(times)
    ]


def costs(report):
    return [(one.habit.key, round(one.cost, 2), len(one.mistakes)) for one in report.habits]


def test_every_reason_but_leaving_and_a_time_out_has_one_habit_and_each_habit_its_lesson():
    codes = set(re.findall(r'"code": "(\w+)"', (ROOT / "games/review/reasons.py").read_text()))
    assert sorted(code for habit in HABITS for code in habit.reasons) == sorted(codes - {"timed_out"})
    assert [habit.key for habit in HABITS] == list(LESSONS) and "left" not in BY_REASON


def test_the_three_costliest_are_named_with_what_they_cost_a_hand():
    own = reviews(
        2, mistake(0, "broke", 20), mistake(2, "spent_two", 4, best="pass"), mistake(4, "could_chop", 2)
    )
    own += reviews(
        3, mistake(0, "last_card", 10), mistake(2, "should_wait", 2, best="pass"), mistake(4, "timed_out", 90)
    )
    own += reviews(
        1, mistake(0, "kept_two", 60), mistake(2, "kept_two", 60, best="2H")
    )  # One hand makes no habit.
    own += reviews(3)
    assert reports.of(own) == [] and reports.hands_towards_one(own) == 9
    [report] = reports.of(own + reviews(1))
    assert costs(report) == [("combinations", 4.0, 2), ("blocking", 3.0, 3), ("twos", 1.2, 4)]


def test_cards_and_points_are_kept_apart():
    cards = reviews(10, mistake(0, "broke", 8))
    points = reviews(6, mistake(0, "broke", 1), scoring="places") + reviews(6, scoring="winner_takes_all")
    assert reports.hands_towards_one(cards[:5] + points[:6]) == 6
    assert [(report.unit, costs(report)) for report in reports.of(cards + points)] == [
        ("points", [("combinations", 0.5, 6)]),
        ("cards", [("combinations", 8.0, 10)]),
    ]


def test_an_example_has_a_plain_reason_and_does_not_give_the_next_drill_away():
    kinds = ("too_high", 9), ("too_high", 5), ("other_cards", 20)
    [habit] = mistakes.costliest_habits([reviews(1, mistake(0, *kind))[0] for kind in kinds])
    first = habit.example(avoiding=None)
    assert (first.loss, habit.example(avoiding=first).loss) == (9, 5)


def test_a_chance_that_is_missed_at_several_turns_in_a_row_counts_once():
    passes = [mistake(step, best="pass") for step in (4, 5)]
    fine = mistake(2) | {"mistake": False}
    [review] = reviews(1, mistake(0, loss=3), mistake(1, loss=7, best="2S 2H"), fine, mistake(3), *passes)
    assert [one.step for one in mistakes.missed_chances(review)] == [1, 3, 4, 5]


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_is_likened_to_the_bot_whose_mistakes_risk_as_much_even_if_they_went_unpunished(level):
    def hands(times, scoring):
        made = mistake(0, loss=likeness.RISKED[scoring][level]), mistake(2, "timed_out", 50)
        return reviews(times, *made, scoring=scoring)

    in_cards, in_points = reports.of(hands(21, "cards") + hands(15, "places") + hands(5, "winner_takes_all"))
    assert in_cards.likeness.own == pytest.approx(likeness.RISKED["cards"][level])
    assert in_points.likeness.own == pytest.approx(in_points.likeness.bots[level])
    assert in_cards.likeness.level == in_points.likeness.level == level


def test_the_likeness_waits_for_hands_like_those_that_the_bots_were_measured_on():
    by_release_2 = reviews(5)
    for review in by_release_2:
        del review.line["prospect"]
    [report] = reports.of(reviews(17) + reviews(5, seats=3) + by_release_2)
    assert (report.hands, report.likeness, report.hands_to_likeness) == (27, None, 3)


def test_the_bots_figures_are_the_manuals():
    rows = re.findall(
        r"^\| `(\w+)`, (hard|normal|greedy) \| \d+ \| [\d.]+ \| ([\d.]+) ±", MANUAL, re.MULTILINE
    )
    figures = {scoring: {} for scoring in SCORINGS}
    for scoring, player, risked in rows:
        figures[scoring][player.replace("greedy", "easy")] = float(risked)
    assert figures == likeness.RISKED


def test_each_step_gives_way_to_the_next_once_it_is_taken():
    planning, twos = HABITS[:2]
    facts = Facts()
    for change, step in [
        ({}, Step("first_lesson")),
        ({"lessons_done": {"first"}}, Step("rung")),
        ({"lessons_done": (), "has_played": True}, Step("puzzle")),
        ({"has_drill": True, "habits": [twos, planning]}, Step("drill")),
        ({"drills_today": DRILLS_A_DAY}, Step("lesson", twos)),
        ({"lessons_done": {"twos"}}, Step("lesson", planning)),
        ({"lessons_done": {"twos", "planning"}, "in_match": True}, Step("rung")),
        ({"in_match": False}, Step("puzzle")),
        ({"tried_puzzle_today": True}, Step("rung")),
        ({"won_ladder": True}, Step("puzzle")),
        ({"has_puzzle": False}, Step("rung")),
    ]:
        facts = facts._replace(**change)
        assert choose(facts) == step, change
