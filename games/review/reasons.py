"""Why one move was worse than another: the most telling fact that the seat could see for itself.

Each rule states only what its own condition has checked. docs/review.md lists the codes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.bots.levels import PLANNERS
from games.bots.moments import moment_of
from games.bots.moves import BOMBS, PAIR, QUAD, SINGLE, SIZE, Move, answers, leads, take, tally, top_ranks
from games.bots.view import View
from games.review.choices import Choice
from games.rules import TIMEOUT, Cards, format_cards
from games.rules.cards import HAND_SIZE, TWOS, lowest_card

NEARLY_OUT = 3
ROT_WITHIN = 6
"""A rival with this many cards, or fewer, may go out before a kept 2 or bomb is played."""
FROZEN_WITHIN = 9
"""While every rival has more, a pass is seldom the last chance to play."""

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


def _is_bomb(move: Move | None) -> bool:
    return move is not None and move[0] in BOMBS


def _rivals(view: View) -> dict[int, int]:
    """How many cards each has left, in order of play after the seat."""
    now = view.now
    seats = sorted(now.playing, key=lambda seat: (seat - view.seat) % len(now.hands))[1:]
    return {seat: now.hands[seat].bit_count() for seat in seats if now.in_hand(seat)}


def _missed_its_chance(pair: Pair) -> Reason | None:
    view, played, best = pair
    if _cards(best) == view.hand:
        return {"code": "could_go_out"}
    if view.now.pile and _is_bomb(best) and not _is_bomb(played):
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
    if not view.now.rules.side_payments:
        return None
    seat, left = min(_rivals(view).items(), key=lambda rival: rival[1])
    if left <= FROZEN_WITHIN and not played and view.hand.bit_count() == HAND_SIZE:
        return {"code": "risked_freezing"}
    if left <= ROT_WITHIN and _is_bomb(best) and not _cards(played) & _cards(best):
        return {"code": "kept_bomb", "seat": seat, "count": left}
    if left <= ROT_WITHIN and _cards(best) & TWOS and not _cards(played) & TWOS:
        return {"code": "kept_two", "seat": seat, "count": left}
    return None


def _spent_its_strength(pair: Pair) -> Reason | None:
    _, played, best = pair
    if _cards(played) & TWOS and not _cards(best) & TWOS:
        return {"code": "spent_two"}
    if _is_bomb(played) and not _cards(played) & _cards(best):
        return {"code": "spent_bomb", "cards": format_cards(_cards(played))}
    return None


def _broke_a_combination(pair: Pair) -> Reason | None:
    """A bomb, or else the longest piece of the hand's plan, that only the worse move breaks."""
    view, played, best = pair
    bombs = [(shape, top >> 2) for shape, top, _ in leads(view.hand) if shape in BOMBS]
    pieces = [*bombs, *PLANNERS[view.now.rules.scoring].plans[tally(view.hand)][1]]
    for shape, rank in sorted(pieces, key=lambda piece: (piece[0] not in BOMBS, -SIZE[piece[0]])):
        if _breaks(view.hand, played, shape, rank) and not _breaks(view.hand, best, shape, rank):
            return {"code": "broke", "cards": format_cards(take(view.hand, shape, rank)[2])}
    return None


def _breaks(hand: Cards, move: Move | None, shape: int, rank: int) -> bool:
    """Whether the piece is whole neither in the move nor in what the move leaves."""
    parts = (_cards(move), hand ^ _cards(move))
    return not any(top_ranks(tally(part), shape) >> 4 * rank & 1 for part in parts)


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
    barred = QUAD if move[0] == PAIR and not view.now.rules.quad_chops_pair else None
    return [answer for answer in answers(unseen, move) if SIZE[answer[0]] <= longest and answer[0] != barred]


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
    if not view.now.pile and played[0] != SINGLE and _is_loose(view.hand, best):
        return {"code": "kept_loose", "cards": format_cards(best[2])}
    return {"code": "other_cards"}


def _is_loose(hand: Cards, move: Move) -> bool:
    """Whether it is a single card, other than a 2, that is in none of the hand's combinations."""
    rank = 0b1111 << (move[1] >> 2) * 4
    combined = any(cards & rank for shape, _, cards in leads(hand) if shape != SINGLE)
    return move[0] == SINGLE and not move[2] & TWOS and not combined


RULES: tuple[Callable[[Pair], Reason | None], ...] = (
    _missed_its_chance,
    _let_in_a_last_card,
    _risked_a_penalty,
    _spent_its_strength,
    _broke_a_combination,
    _gave_up_the_trick,
    _plainly,
)
