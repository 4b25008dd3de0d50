"""Choosing a varied collection from what the finder found."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from games import rules
from games.puzzles.puzzle import Puzzle

MOST_ALIKE = 28  # of one idea in one grade


def additions(kept: Sequence[Puzzle], hands: Iterable[Iterable[Puzzle]], most_alike: int) -> list[Puzzle]:
    """At most one from each hand, numbered after those kept: by grade, with the ideas taking turns."""
    alike = Counter((puzzle.grade, puzzle.idea) for puzzle in kept)
    shapes, chosen = {shape_of(puzzle) for puzzle in kept}, []
    for found in hands:
        for puzzle in sorted(found, key=lambda each: -each.grade):
            kind = puzzle.grade, puzzle.idea
            if alike[kind] < most_alike and shape_of(puzzle) not in shapes:
                chosen.append((alike[kind], puzzle))
                alike[kind] += 1
                shapes.add(shape_of(puzzle))
                break
    chosen.sort(key=lambda each: (each[1].grade, each[0] / alike[each[1].grade, each[1].idea]))
    first = max((puzzle.number for puzzle in kept), default=0) + 1
    return [replace(puzzle, number=number) for number, (_, puzzle) in enumerate(chosen, first)]


def shape_of(puzzle: Puzzle) -> Hashable:
    """Two puzzles of one shape would feel the same."""
    ranks = tuple(name[:-1] for name in rules.format_cards(puzzle.hand).split())
    return ranks, puzzle.start.position.pile is None
