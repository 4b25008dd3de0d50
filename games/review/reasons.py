"""Why one move was worse than another: the most telling fact that the seat could see for itself.

Each rule states only what its own condition has checked. docs/review.md lists the codes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.bots.levels import PLANNERS
from games.bots.moments import moment_of
from games.bots.moves import BOMBS, SINGLE, SIZE, Move, answers, take, tally, top_ranks
from games.bots.view import View
from games.review.choices import Choice
from games.rules import TIMEOUT, Cards, format_cards
from games.rules.cards import HAND_SIZE, TWOS, lowest_card

NEARLY_OUT = 3
ROT_WITHIN = 6
"""A rival with this many cards, or fewer, may go out before a kept 2 is played."""

Reason = dict[str, Any]


class Pair(NamedTuple):
    view: View
    played: Move | None
    best: Move | None


def reason(choice: Choice, best: Move | None) -> Reason:
    if choice.action == TIMEOUT:
        return {"code": "timed_out"}
    pair = Pair(choice.view, choice.played, best)
    return next(filter(None, (rule(pair) for rule in RULES)))


def _cards(move: Move | None) -> Cards:
    return move[2] if move else 0


def _rivals(view: View) -> dict[int, int]:
    """How many cards each has left, in order of play after the seat."""
    now = view.now
    seats = sorted(now.playing, key=lambda seat: (seat - view.seat) % len(now.hands))[1:]
    return {seat: now.hands[seat].bit_count() for seat in seats if now.in_hand(seat)}


def _missed_its_chance(pair: Pair) -> Reason | None:
    view, played, best = pair
    if _cards(best) == view.hand:
        return {"code": "could_go_out"}
    if view.now.pile and best and best[0] in BOMBS and not (played and played[0] in BOMBS):
        return {"code": "could_chop"}
    return None


def _let_in_a_last_card(pair: Pair) -> Reason | None:
    view, played, best = pair
    if not (played and played[0] == SINGLE and best and _is_easier_to_beat(view, played, best)):
        return None
    for seat, left in _rivals(view).items():
        if left == 1 and seat not in view.now.passed:
            return {"code": "last_card", "seat": seat}
    return None


def _risked_a_penalty(pair: Pair) -> Reason | None:
    view, played, best = pair
    if not played and view.hand.bit_count() == HAND_SIZE:
        return {"code": "risked_freezing"}
    seat, left = min(_rivals(view).items(), key=lambda rival: rival[1])
    if left <= ROT_WITHIN and _cards(best) & TWOS and not _cards(played) & TWOS:
        return {"code": "kept_two", "seat": seat, "count": left}
    return None


def _broke_a_combination(pair: Pair) -> Reason | None:
    """The longest piece of the hand's best plan that the move breaks, and the better one keeps or plays."""
    view, played, best = pair
    pieces = PLANNERS[view.now.rules.scoring].plans[tally(view.hand)][1]
    for shape, rank in sorted(pieces, key=lambda piece: -SIZE[piece[0]]):
        if _breaks(view.hand, played, shape, rank) and not _breaks(view.hand, best, shape, rank):
            return {"code": "broke", "cards": format_cards(take(view.hand, shape, rank)[2])}
    return None


def _breaks(hand: Cards, move: Move | None, shape: int, rank: int) -> bool:
    """Whether the piece is whole neither in the move nor in what the move leaves."""
    parts = (_cards(move), hand ^ _cards(move))
    return not any(top_ranks(tally(part), shape) >> 4 * rank & 1 for part in parts)


def _spent_a_two(pair: Pair) -> Reason | None:
    _, played, best = pair
    return {"code": "spent_two"} if _cards(played) & TWOS and not _cards(best) & TWOS else None


def _gave_up_the_trick(pair: Pair) -> Reason | None:
    view, played, best = pair
    owner = view.now.pile_seat
    if not played and owner is not None and (left := _rivals(view).get(owner, HAND_SIZE)) <= NEARLY_OUT:
        return {"code": "passed_to_short_hand", "seat": owner, "count": left}
    if best and not _beaters(view, best) and (not played or _beaters(view, played)):
        return {"code": "unbeatable"}
    return None


def _beaters(view: View, move: Move) -> list[Move]:
    """Among the unseen cards, and short enough for a rival to hold."""
    unseen, longest = moment_of(view, view.now, view.seat).live ^ view.hand, max(_rivals(view).values())
    return [answer for answer in answers(unseen, move) if SIZE[answer[0]] <= longest]


def _is_easier_to_beat(view: View, move: Move, other: Move) -> bool:
    """Whether an unseen play of its own kind beats `move` and not `other`."""
    tops = [top for shape, top, _ in _beaters(view, move) if shape == move[0]]
    return any(other[0] != move[0] or top < other[1] for top in tops)


def _plainly(pair: Pair) -> Reason:
    view, played, best = pair
    if not best:
        return {"code": "should_wait"}
    if not played:
        return {"code": "could_shed", "count": SIZE[best[0]]}
    if best[0] == played[0] and best[1] < played[1]:
        return {"code": "too_high"}
    if best[0] == played[0] and _is_easier_to_beat(view, played, best):
        return {"code": "too_low"}
    if not view.now.pile and lowest_card(view.hand) & best[2] & ~played[2]:
        return {"code": "kept_lowest", "cards": format_cards(lowest_card(view.hand))}
    if SIZE[best[0]] > SIZE[played[0]]:
        return {"code": "sheds_more", "count": SIZE[best[0]]}
    return {"code": "other_cards"}


RULES: tuple[Callable[[Pair], Reason | None], ...] = (
    _missed_its_chance,
    _let_in_a_last_card,
    _risked_a_penalty,
    _broke_a_combination,
    _spent_a_two,
    _gave_up_the_trick,
    _plainly,
)
