"""The places that the order of going out gives."""

from collections.abc import Sequence

from .cards import Cards


def places(hands: Sequence[Cards], out: Sequence[int], left: Sequence[int]) -> tuple[int | None, ...]:
    """By seat, from 1, and None while it is open. Those neither `out` nor still `left` are all last."""
    if not out:
        return (None,) * len(hands)
    playing = {*out, *(seat for seat, hand in enumerate(hands) if hand)}
    known = {seat: len(playing) for seat in playing if seat not in left}
    order = (*out, *left) if len(left) == 1 else out
    known |= {seat: place for place, seat in enumerate(order, 1)}
    return tuple(known.get(seat) for seat in range(len(hands)))
