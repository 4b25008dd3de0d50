"""Three kinds of casual player, for measuring the bots against people whom they were not made for.

They use only the rules. No bot may be tuned or trained against them, or model its opponents on them.
"""

from collections.abc import Callable
from random import Random

from games.rules import PASS, Cards, Play, Position, each_card
from games.rules.cards import TWOS

Habit = Callable[[Position, int], str]

WHIMS = 1 / 3
NEARLY_OUT = 3


def _pressed(position: Position, seat: int, cards: int) -> bool:
    return any(0 < position.hands[other].bit_count() <= cards for other in position.playing if other != seat)


def _splits_a_set(play: Play, hand: Cards) -> bool:
    ranks = {15 << (card.bit_length() - 1 & ~3) for card in each_card(play.cards & ~TWOS)}
    return sum(bool(hand & rank & ~play.cards) for rank in ranks) * 2 > len(ranks)


def _casual(position: Position, seat: int, plays: list[Play]) -> str:
    """Low cards first, keeping pairs and triples together until somebody is nearly out."""
    hand = position.hands[seat]
    if last := [play for play in position.legal_plays(seat) if play.cards == hand]:
        return last[0].text
    whole = [play for play in plays if not _splits_a_set(play, hand)]
    if position.pile is None:
        plays = whole or plays or list(position.legal_plays(seat))
        if _pressed(position, seat, 1):
            return max(plays, key=lambda play: (play.size, play.cards)).text
        return min(
            plays, key=lambda play: ((play.cards & -play.cards).bit_length() + 3 >> 2, -play.size)
        ).text
    if not whole and (_pressed(position, seat, NEARLY_OUT) or hand.bit_count() == 13):
        whole = plays
    return min(whole, key=lambda play: play.cards).text if whole else PASS


def erratic(position: Position, seat: int) -> str:
    """One move in three is any legal one. The position seeds the whim, so a hand can be played again."""
    random, plays = Random(f"{position.hands[seat]} {position.step}"), list(position.legal_plays(seat))
    if random.random() < WHIMS:
        return random.choice([play.text for play in plays] + [PASS] * (position.pile is not None))
    return _casual(position, seat, plays)


def hoarder(position: Position, seat: int) -> str:
    """Keeps its 2s until it has at most three other cards, or somebody has only one."""
    plays = list(position.legal_plays(seat))
    if (position.hands[seat] & ~TWOS).bit_count() > NEARLY_OUT and not _pressed(position, seat, 1):
        plays = [play for play in plays if not play.cards & TWOS]
    return _casual(position, seat, plays)


def spender(position: Position, seat: int) -> str:
    """Answers with 2s whenever it can."""
    plays = list(position.legal_plays(seat))
    twos = [play for play in plays if play.cards & TWOS] if position.pile else []
    return _casual(position, seat, twos or plays)


HABITS: dict[str, Habit] = {"erratic": erratic, "hoarder": hoarder, "spender": spender}
