"""The review's verdicts, on a small budget."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from games.review import review
from games.review.choices import choices
from games.review.deal import appraise
from games.review.judging import judge
from games.rules import SCORINGS, HouseRules, Record, each_card, format_cards, parse_cards
from games.rules.cards import DECK
from harness.server import ROOT
from tests.bots.hands import deal_around, every_scoring, random_steps

LITTLE = 8000
MINE = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KH KD 2H"
THEIRS = "3C 4C 5C 6C 7C 8C 9C 10C JC QC AS AC 2S"
RUN = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KH"


def duel(*actions, scoring="cards", mine=MINE):
    rules = HouseRules(scoring=scoring, instant_wins="off")
    return Record([parse_cards(mine), parse_cards(THEIRS)], 0, False, rules, actions)


def near_the_end(*actions, scoring="cards"):
    """Seat 0 leads with KD and 2H. Seat 1 has one card left, an ace."""
    theirs = ("2S", "3C 4C 5C 6C 7C 8C 9C 10C JC QC", "AS")
    start = [(0, "3S"), *((seat, action) for cards in theirs for seat, action in ((1, cards), (0, "pass")))]
    start[-1:] = [(0, "2D"), (1, "pass"), (0, "4S 5S 6S 7S 8S 9S 10S JS QS"), (1, "pass")]
    return duel(*start, *actions, scoring=scoring, mine=MINE.replace("KH", "2D"))


def last_verdict(record, seat=0):
    return judge(list(choices(record, seat))[-1], 30_000)


@every_scoring
def test_leading_low_into_a_last_card_is_a_mistake_and_the_sure_way_out_is_not(scoring):
    wrong = last_verdict(near_the_end((0, "KD"), scoring=scoring))
    assert wrong.mistake and wrong.best[2] == parse_cards("2H") and wrong.loss > 2 * wrong.error > 0
    right = last_verdict(near_the_end((0, "2H"), scoring=scoring))
    assert (right.mistake, right.loss, right.best[2]) == (False, 0, parse_cards("2H"))


def test_a_lead_lost_to_the_clock_is_priced():
    line = review(near_the_end((0, "timeout")), 0, work=LITTLE)["decisions"][-1]
    # Seat 1 goes out: two cards and a red 2 are paid, instead of at least one card being won.
    assert (line["played"], line["best"], line["reason"]) == ("timeout", "2H", {"code": "timed_out"})
    assert 9 <= line["loss"] <= 12


@every_scoring
def test_every_choice_is_judged_and_nothing_else(scoring):
    card = SCORINGS[scoring].frozen_price / 26
    for seed in range(2):
        *_, (record, _) = random_steps(seed, scoring)
        seat, line = record.lead, review(record, record.lead, work=LITTLE)
        options = {}
        for position, (actor, _) in zip(record.positions(), record.actions, strict=False):
            position = position.close_last_call() if actor == position.pile_seat else position
            moves = [play.text for play in position.legal_plays(seat)] + ["pass"] * bool(position.pile)
            if actor == seat and len(moves) > 1:
                options[position.step] = moves
        assert [decision["step"] for decision in line["decisions"]] == list(options) != []
        for decision in line["decisions"]:
            assert decision["played"] == record.actions[decision["step"]][1]
            assert decision["best"] in [*options[decision["step"]], decision["played"]]
            beyond_doubt = decision["loss"] >= card and decision["loss"] > 2 * decision["error"]
            assert decision["mistake"] == beyond_doubt == ("reason" in decision) and decision["loss"] >= 0
        assert line["lost"] == pytest.approx(sum(d["loss"] for d in line["decisions"] if d["mistake"]))


def with_other_hidden_cards(record, seat, random):
    left = record.replay().hands
    known = {other: hand ^ left[other] for other, hand in enumerate(record.deal) if hand}
    return replace(record, deal=deal_around(random, list(known), known | {seat: record.deal[seat]}))


@pytest.mark.parametrize(("seed", "scoring"), [(2, "cards"), (1, "places"), (8, "winner_takes_all")])
def test_neither_hidden_cards_nor_what_happened_later_change_a_verdict(seed, scoring):
    records = [record for record, _ in random_steps(seed, scoring)]
    early, seat = records[len(records) // 2], records[0].lead
    twin = with_other_hidden_cards(early, seat, Random(seed))
    line = review(early, seat, work=LITTLE)
    assert twin.deal != early.deal and review(twin, seat, work=LITTLE) == line
    later = review(records[-1], seat, work=LITTLE)
    assert later["decisions"][: len(line["decisions"])] == line["decisions"] != []
    assert later["deal"] == line["deal"]


def test_a_deal_is_graded_by_its_own_cards():
    def appraised(cards):
        deal = deal_around(Random(1), range(4), {1: parse_cards(cards)})
        return appraise(Record(deal, 0, False), 1)

    strong, weak = (
        appraised("8S 9C 10D JH QS KS KC KH AS AH 2C 2D 2H"),
        appraised("3S 3C 4D 6H 6S 7C 9D 9H 10S QC QD KS 4S"),
    )
    assert (strong["grade"], weak["grade"]) == ("very_strong", "very_weak") and strong["worth"] > 0 > weak[
        "worth"
    ]
    four_twos = format_cards(sum(each_card(DECK)[-4:])) + " 3S 4C 6D 7H 9S 10C QD KH KS"
    assert appraised(four_twos) == {"worth": 78, "grade": "very_strong"}


def test_the_command_needs_no_django_and_answers_each_record_alike():
    good = duel((0, RUN), (1, "pass"), (0, "2H")).to_json()
    records = [
        good,
        good | {"actions": [[1, "3C"]]},
        {"deal": 1},
        good | {"deal": [None, MINE, THEIRS], "lead": 1, "actions": []},
        good,
    ]
    script = "import runpy, sys; sys.modules['django'] = None; "
    script += "runpy.run_module('games.review', None, '__main__')"
    done = subprocess.run(
        [sys.executable, "-c", script, "-", "0", "--progress"],
        input="\n".join(map(json.dumps, records)),
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    first, *errors, last = map(json.loads, done.stdout.splitlines())
    assert first == last and (first["seat"], [d["step"] for d in first["decisions"]]) == (0, [0, 2])
    assert [line["error"] for line in errors] == ["not_your_turn", "bad_record", "bad_seat"]
    assert (done.returncode, done.stderr.split()) == (1, ["50", "100"] * 2)
