"""A hand in play: whose turn it is, what they may do, and what follows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .cards import Cards, each_card, format_cards, lowest_card, parse_cards
from .combinations import BOMBS, Kind, Play, combination
from .errors import BadCards, IllegalAction
from .going_out import places
from .house_rules import DEFAULT, HouseRules, scoring_of
from .instant_wins import instant_winner
from .money import Payment, Result, nets
from .plays import bombs_in
from .scorings import Ending
from .trick import TrickPlay, chain_payment

PASS = "pass"
TIMEOUT = "timeout"
LAST_CALL_SECONDS = 5

_FOUR_PAIRS_SIZE = 8
_NOBODY: frozenset[int] = frozenset()


class Position(NamedTuple):
    """Immutable: an action gives a new position or raises `IllegalAction`."""

    rules: HouseRules
    playing: tuple[int, ...]
    hands: tuple[Cards, ...]
    step: int
    turn: int | None  # None in a last call and after the end.
    chops: tuple[Payment, ...] = ()  # The chains of the tricks that have closed.
    out: tuple[int, ...] = ()  # The seats that have gone out, in order. An instant winner counts as out.
    trick: tuple[TrickPlay, ...] = ()
    pile: Play | None = None
    pile_step: int = 0
    passed: frozenset[int] = _NOBODY
    sat_out: frozenset[int] = _NOBODY  # Passed before the pile was played, so have had no turn since.
    winner: int | None = None  # The first out, once the hand is over.
    instant_win: str | None = None
    leads_lost: int = 0  # Leaders in a row who timed out.
    must_play: Cards = 0  # The card that the first play must contain, if any.

    @classmethod
    def start(
        cls, deal: Sequence[Cards | None], lead: int, *, opening: bool, rules: HouseRules = DEFAULT
    ) -> "Position":
        hands = tuple(hand or 0 for hand in deal)
        playing = tuple(seat for seat, hand in enumerate(hands) if hand)
        if win := instant_winner(hands, opening=opening, rules=rules):
            return cls(rules, playing, hands, 0, None, out=(win[0],), winner=win[0], instant_win=win[1])
        duty = lowest_card(sum(hands)) & hands[lead] if rules.opens_with_lowest(opening) else 0
        return cls(rules, playing, hands, 0, lead, must_play=duty)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def last_call(self) -> bool:
        return self.turn is None and self.winner is None

    @property
    def pile_seat(self) -> int | None:
        return self.trick[-1].seat if self.trick else None

    @property
    def places(self) -> tuple[int | None, ...]:
        """By seat, from 1, as soon as each is certain. All None under a scoring that has no places."""
        return places(
            self.hands, self.out if scoring_of(self.rules).has_places else (), self._seats_in_hand()
        )

    def chain_after(self, plays: int) -> int:
        """What the player who was chopped would pay, if the trick ended after so many of its plays."""
        payments = chain_payment(self.trick[:plays], self.hands, scoring_of(self.rules))
        return sum(payment.cards for payment in payments)

    def in_hand(self, seat: int) -> bool:
        """Dealt in, not out, and not frozen."""
        return seat in self._seats_in_hand()

    def legal_plays(self, seat: int) -> list[Play]:
        """What this seat may play now; out of turn and in a last call, that is only a four-pair chop."""
        if seat != self.turn:
            chops = self._chops_out_of_turn(seat)
            return [chop for chop in chops if self.rules.may_leave(self.hands[seat] ^ chop.cards)]
        plays = self.rules.allowed_plays(self.hands[seat], self.pile)
        return [play for play in plays if play.cards & self.must_play] if self.must_play else plays

    def can_pass(self, seat: int) -> bool:
        return seat == self.turn and self.pile is not None

    def timeout_action(self) -> str:
        """What running out of time does now: `TIMEOUT`, or the last leader's lowest legal single."""
        if self.turn is not None and self.leads_lost == len(self._seats_in_hand()) - 1:
            hand = self.hands[self.turn]
            return format_cards(next(card for card in each_card(hand) if self.rules.may_leave(hand ^ card)))
        return TIMEOUT

    def apply(self, seat: int, action: str) -> "Position":
        """The position after cards, `PASS` or `TIMEOUT`. The next leader's action ends a last call."""
        if seat != self.turn:
            return self._act_out_of_turn(seat, action)
        if action not in (PASS, TIMEOUT):
            return self._play(seat, self._checked_play(seat, action))
        if self.pile is not None:
            return self._pass(seat)
        if action == PASS or self.timeout_action() != TIMEOUT:
            raise IllegalAction("cannot_pass", self.step)
        turn = self._next_seat(seat, self._seats_gone())
        return self._replace(step=self.step + 1, turn=turn, leads_lost=self.leads_lost + 1, must_play=0)

    def close_last_call(self) -> "Position":
        """The position when nobody used the last call. This is no action, so the step stays."""
        return self._close_trick(self.step) if self.last_call else self

    def result(self) -> Result | None:
        if self.winner is None:
            return None
        scoring = scoring_of(self.rules)
        if self.pile is None:
            payments = tuple(scoring.instant_win_payments(self.playing, self.winner))
        else:
            losses = scoring.payments(Ending(self.hands, self.out, self.pile.cards))
            payments = (*self.chops, *chain_payment(self.trick, self.hands, scoring), *losses)
        return Result(self.winner, self.instant_win, nets(payments, len(self.hands)), payments)

    def line(self) -> dict[str, Any]:
        """The referee's line."""
        result = self.result()
        if result is None:
            return {"winner": None}
        line = result.to_json()
        return {**line, "places": list(self.places)} if scoring_of(self.rules).has_places else line

    def _act_out_of_turn(self, seat: int, action: str) -> "Position":
        if self.over:
            raise IllegalAction("hand_over", self.step)
        if self.last_call and seat == self.pile_seat:
            return self.close_last_call().apply(seat, action)
        try:
            chop = combination(parse_cards(action))
        except BadCards:
            chop = None
        if chop is None or chop not in self._chops_out_of_turn(seat):
            raise IllegalAction("not_your_turn", self.step)
        if not self.rules.may_leave(self.hands[seat] ^ chop.cards):
            raise IllegalAction("only_twos_left", self.step)
        return self._play(seat, chop)

    def _chops_out_of_turn(self, seat: int) -> list[Play]:
        """This seat's four pairs that beat the pile, whatever they would leave in the hand."""
        if self.pile is None or not self.rules.chop_out_of_turn:
            return []
        if self.over or seat == self.pile_seat or not self.in_hand(seat):
            return []
        bombs = bombs_in(self.hands[seat])
        return [bomb for bomb in bombs if bomb.kind is Kind.FOUR_PAIRS and bomb.beats(self.pile)]

    def _checked_play(self, seat: int, text: str) -> Play:
        try:
            cards = parse_cards(text)
        except BadCards:
            raise IllegalAction("not_your_cards", self.step) from None
        if cards & self.hands[seat] != cards:
            raise IllegalAction("not_your_cards", self.step)
        play = combination(cards)
        if play is None:
            raise IllegalAction("not_a_combination", self.step)
        if self.must_play and not self.must_play & cards:
            raise IllegalAction("must_play_lowest", self.step)
        if self.pile is not None and not self.rules.beats(play, self.pile):
            raise IllegalAction("does_not_beat", self.step)
        if not self.rules.may_leave(self.hands[seat] ^ cards):
            raise IllegalAction("only_twos_left", self.step)
        return play

    # The next two run for every action, so they spell out the new position: `_replace` is three times slower.

    def _play(self, seat: int, play: Play) -> "Position":
        rules, playing, before, step, _, chops, out, trick, pile, _, passed = self[:11]
        hands = list(before)
        hands[seat] ^= play.cards
        # A bomb beats nothing but 2s and bombs, so any bomb that is not led is a chop.
        trick += (TrickPlay(seat, play, pile is not None and play.kind in BOMBS),)
        if passed:
            passed = passed - {seat} if rules.pass_locks else _NOBODY
        step += 1
        turn = self._next_seat(seat, passed) if hands[seat] and not out else None
        after = Position(
            rules, playing, tuple(hands), step, turn, chops, out, trick, play, step, passed, passed
        )
        if turn is not None:
            return after
        return after._move_on(seat) if hands[seat] else after._go_out(seat)

    def _pass(self, seat: int) -> "Position":
        rules, playing, hands, step, _, chops, out, trick, pile, pile_step, passed, sat_out = self[:12]
        passed |= {seat}
        step += 1
        if out:
            return self._replace(step=step, passed=passed)._move_on(seat)
        if len(passed) < len(playing) - 1:
            turn = self._next_seat(seat, passed)
        elif sat_out and self._needs_last_call():
            turn = None
        else:
            return self._close_trick(step)
        return Position(
            rules, playing, hands, step, turn, chops, out, trick, pile, pile_step, passed, sat_out
        )

    def _go_out(self, seat: int) -> "Position":
        scoring = scoring_of(self.rules)
        out = (*self.out, seat)
        if scoring.ends(len(scoring.still_in(self.hands))):
            return self._replace(out=out, winner=out[0])
        after = self._replace(out=out)
        passed = self.passed - after._seats_gone()
        return after._replace(passed=passed, sat_out=passed)._move_on(seat)

    def _move_on(self, seat: int) -> "Position":
        """The turn after this seat's action, in a hand that somebody has gone out of."""
        owner, skipped = self.trick[-1].seat, self.passed | self._seats_gone()
        if any(other != owner and other not in skipped for other in self.playing):
            return self._replace(turn=self._next_seat(seat, skipped))
        if self.hands[owner] and self._needs_last_call():
            return self._replace(turn=None)
        return self._close_trick(self.step)

    def _seats_in_hand(self) -> tuple[int, ...]:
        if not self.out:
            return self.playing
        return () if self.instant_win else scoring_of(self.rules).still_in(self.hands)

    def _seats_gone(self) -> frozenset[int]:
        return frozenset(self.playing).difference(self._seats_in_hand())

    def _needs_last_call(self) -> bool:
        """Public facts alone, so that the pause betrays no hand."""
        pile = self.trick[-1].play
        return (
            self.rules.chop_out_of_turn
            and (pile.is_bomb or bool(pile.chopped_by()))
            and any(self.hands[seat].bit_count() >= _FOUR_PAIRS_SIZE for seat in self.sat_out)
        )

    def _close_trick(self, step: int) -> "Position":
        rules, playing, hands, _, _, chops, out, trick = self[:8]
        leader, _, chopped = trick[-1]
        if chopped:
            chops += chain_payment(trick, hands, scoring_of(rules))
        if not hands[leader]:  # Hưởng sái.
            leader = self._next_seat(leader, self._seats_gone())
        return Position(rules, playing, hands, step, leader, chops, out)

    def _next_seat(self, seat: int, passed: frozenset[int]) -> int:
        hands = self.hands
        while True:
            seat = (seat + 1) % len(hands)
            if hands[seat] and seat not in passed:
                return seat
