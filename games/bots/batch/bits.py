"""Arrays of 64-bit words, and what the cards in them come to.

A *rank mask* has a bit for each of the 13 ranks. A hand's *layers* are four rank masks side by side: the
ranks of which it holds at least one card, two, three and four.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

RANKS, BELOW_TWO = (1 << 13) - 1, (1 << 12) - 1


def ints(values: Iterable[object]) -> Ints:
    return np.array(list(values), dtype=np.int64)


def count(words: Ints) -> Ints:
    return np.bitwise_count(words.view(np.uint64)).astype(np.int64)


def unpack(words: Ints) -> NDArray[np.uint8]:
    """Each row of words as a row of bits, lowest first."""
    octets = np.ascontiguousarray(words, dtype="<i8").view(np.uint8)
    return np.unpackbits(octets.ravel(), bitorder="little").reshape(len(words), 64 * words.shape[1])


def quarters(cards: Ints) -> NDArray[np.uint16]:
    """Four ranks at a time, which is few enough to look up in a table."""
    return np.ascontiguousarray(cards, dtype="<i8").view("<u2").reshape(-1, 4)


def by_rank(values: Ints, step: int) -> Ints:
    """A table for four ranks, from one for the 16 sets of suits. The ranks lie `step` bits apart."""
    two = (values[:, None] << step | values).ravel()
    return (two[:, None] << 2 * step | two).ravel()


_LAYERS = by_rank(ints(sum(1 << 13 * n for n in range(suits.bit_count())) for suits in range(16)), 1)


def layers(cards: Ints) -> Ints:
    parts = _LAYERS.take(quarters(cards))
    return parts[:, 0] | parts[:, 1] << 4 | parts[:, 2] << 8 | parts[:, 3] << 12
