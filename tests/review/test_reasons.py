"""Each reason is true of its position, as the real rules and the real cards show."""

import re
from dataclasses import replace

import pytest

from games.bots.levels import PLANNERS
from games.bots.moments import moment_of
from games.bots.search import candidates
from games.review.choices import choices, move_in
from games.review.reasons import reason
from games.rules import SCORINGS, combination, parse_cards, plays_in
from games.rules.cards import DECK, TWOS, lowest_card
from harness.server import ROOT
from tests.bots.hands import SWITCHES, random_steps
from tests.review.test_review import duel


class Case:
    def __init__(self, deal, position, seat, played, best, said):
        self.now, self.seat, self.hand = position, seat, position.hands[seat]
        self.unseen = DECK ^ sum(filter(None, deal)) ^ sum(position.hands) ^ self.hand
        self.played, self.best = (move and combination(move[2]) for move in (played, best))
        self.spent, self.better = (move[2] if move else 0 for move in (played, best))
        self.count, self.rival, self.cards = (
            said.get("count"),
            said.get("seat"),
            parse_cards(said.get("cards", "3S")),
        )
        self.left = None if self.rival is None else position.hands[self.rival].bit_count()

    def holds_piece(self, cards):
        piece = combination(self.cards)
        parts = (play for part in (cards, self.hand ^ cards) for play in plays_in(part, None))
        return any(
            (play.kind, play.size, play.top // 4) == (piece.kind, piece.size, piece.top // 4)
            for play in parts
        )

    def is_easier_to_beat(self):
        answers = (play for play in plays_in(self.unseen, self.played) if play.kind is self.played.kind)
        return any(not play.beats(self.best) for play in answers)

    def is_beaten(self):
        rivals = [seat for seat in self.now.playing if seat != self.seat and self.now.in_hand(seat)]
        answers = (play for seat in rivals for play in plays_in(self.now.hands[seat], self.best))
        return any(self.now.rules.beats(play, self.best) for play in answers)


TRUE_IF = {
    "timed_out": lambda c: not c.played,
    "could_go_out": lambda c: c.better == c.hand,
    "could_chop": lambda c: c.best.is_bomb and c.best.beats(c.now.pile),
    "last_card": lambda c: (
        c.left == c.played.size == 1 and c.rival not in {c.seat, *c.now.passed} and c.is_easier_to_beat()
    ),
    "risked_freezing": lambda c: not c.played and c.hand.bit_count() == 13,
    "kept_two": lambda c: c.left == c.count <= 6 and c.better & TWOS and not c.spent & TWOS,
    "kept_bomb": lambda c: c.left == c.count <= 6 and c.best.is_bomb and not c.spent & c.better,
    "spent_bomb": lambda c: c.played.is_bomb and c.cards == c.spent and not c.spent & c.better,
    "broke": lambda c: not c.cards & ~c.hand and c.holds_piece(c.better) and not c.holds_piece(c.spent),
    "spent_two": lambda c: c.spent & TWOS and not c.better & TWOS,
    "passed_to_short_hand": lambda c: not c.played and c.rival == c.now.pile_seat and c.left == c.count <= 3,
    "unbeatable": lambda c: not c.is_beaten(),
    "should_wait": lambda c: c.played and not c.best,
    "could_shed": lambda c: not c.played and c.best.size == c.count,
    "too_high": lambda c: c.played.beats(c.best),
    "too_low": lambda c: c.best.beats(c.played) and c.is_easier_to_beat(),
    "kept_lowest": lambda c: not c.now.pile and c.cards == lowest_card(c.hand) & c.better & ~c.spent,
    "kept_loose": lambda c: (
        not c.now.pile
        and c.played.size > 1
        and c.cards == c.better & ~TWOS
        and [play.size for play in plays_in(c.hand, None) if play.cards & c.cards] == [1]
    ),
    "sheds_more": lambda c: c.count == c.best.size > c.played.size,
    "other_cards": lambda c: c.played and c.best,
}


def records():
    for seed in range(18):
        *_, (record, _) = random_steps(
            seed, list(SCORINGS)[seed // 6], **dict.fromkeys(SWITCHES, seed % 5 > 0)
        )
        yield record
    # A bomb is seldom still held when a rival is nearly out.
    actions = (
        (0, "3S"),
        (1, "2S"),
        (0, "pass"),
        (1, "3C 4C 5C 6C 7C 8C 9C"),
        (0, "pass"),
        (1, "AS"),
        (0, "2H"),
    )
    yield duel(*actions, (1, "pass"), (0, "4S"), mine="3S 4S 5S 6S 7S 9S 10S JS KS KC KD KH 2H")


@pytest.fixture(scope="module")
def cases():
    found = {code: [] for code in TRUE_IF}
    for record in records():
        positions = list(record.positions())
        for seat in positions[0].playing:
            for choice in choices(record, seat):
                now = positions[choice.view.now.step]
                now = now.close_last_call() if seat == now.pile_seat else now
                others = ["pass"] * bool(now.pile) + [play.text for play in now.legal_plays(seat)[-1:]]
                moment = moment_of(choice.view, choice.view.now, seat)
                rivals = candidates(choice.view, moment, PLANNERS[record.rules.scoring], None)
                for action in (choice.action, *others):
                    for best in (best for best in rivals if best != move_in(action)):
                        said = reason(replace(choice, action=action), best)
                        if move_in(action) is None or move_in(action)[2] != now.hands[seat]:
                            found[said["code"]].append(
                                Case(record.deal, now, seat, move_in(action), best, said)
                            )
    return found


@pytest.mark.parametrize("code", TRUE_IF)
def test_a_reason_is_given_and_is_true_each_time(cases, code):
    assert cases[code] and all(map(TRUE_IF[code], cases[code]))


def test_no_reason_warns_of_a_penalty_that_the_house_does_not_have(cases):
    given = {code for code, found in cases.items() if any(not case.now.rules.side_payments for case in found)}
    assert "could_shed" in given and not given & {"risked_freezing", "kept_two", "kept_bomb"}


def test_every_reason_has_its_words_and_its_line_in_the_docs():
    codes = re.findall(r'"code": "(\w+)"', (ROOT / "games/review/reasons.py").read_text())
    assert set(codes) == set(TRUE_IF)
    words, docs = ((ROOT / path).read_text() for path in ("games/static/reviews/words.js", "docs/review.md"))
    assert [
        code for code in (*TRUE_IF, "left") if f" {code}: gettext(" not in words or f"`{code}`" not in docs
    ] == []
