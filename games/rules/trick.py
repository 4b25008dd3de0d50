"""A trick's plays, and the chain of chops that they make."""

from itertools import pairwise
from typing import NamedTuple

from .combinations import Play
from .money import Payment, chop_price


class TrickPlay(NamedTuple):
    seat: int
    play: Play
    chop: bool


def chain_payment(trick: tuple[TrickPlay, ...]) -> tuple[Payment, ...]:
    """The last player chopped pays the whole chain to the last chopper; nothing if nobody chopped."""
    # Only a bomb beats a bomb, so a trick with any chop ends in one.
    if not trick or not trick[-1].chop:
        return ()
    chain = sum(chop_price(beaten.play) for beaten, after in pairwise(trick) if after.chop)
    return (Payment(trick[-2].seat, trick[-1].seat, chain, "chop"),)
