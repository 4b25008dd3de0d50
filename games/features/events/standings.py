"""An event's standings from its rounds' results. Pure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """One entrant's, in one round."""

    entrant: int
    round: int
    net: int
    hands: int
    wins: int
    forfeited: bool
    interrupted: bool = False  # They did not play the whole round, or were removed from the event.


class Score(NamedTuple):
    net: int
    missed: bool


class Line(NamedTuple):
    entrant: int
    place: int
    net: int
    hands: int
    wins: int
    scores: tuple[Score, ...]  # by round

    @property
    def missed(self) -> int:
        return sum(score.missed for score in self.scores)

    @property
    def merit(self) -> tuple[int, ...]:
        """The net, and then the tie-breaks: fewer rounds missed, more hands won, the better best round."""
        return self.net, -self.missed, self.wins, max((score.net for score in self.scores), default=0)


def _score(result: Result | None, lowest: int) -> Score:
    if result and not result.forfeited:
        return Score(result.net, False)
    # Missing play never pays, so one who went away keeps a loss that is worse than the round's lowest.
    return Score(min(lowest, result.net if result else 0), True)


def rank(entrants: Sequence[int], results: Iterable[Result], rounds: int) -> list[Line]:
    """Best first. Those who are equal in everything share a place, in the order given."""
    found = {(result.entrant, result.round): result for result in results}
    lowest = dict.fromkeys(range(1, rounds + 1), 0)
    for result in found.values():
        if not result.interrupted:
            lowest[result.round] = min(lowest[result.round], result.net)

    def line(entrant: int) -> Line:
        own = [found.get((entrant, number)) for number in lowest]
        scores = tuple(map(_score, own, lowest.values()))
        hands, wins = sum(r.hands for r in own if r), sum(r.wins for r in own if r)
        return Line(entrant, 0, sum(score.net for score in scores), hands, wins, scores)

    lines = sorted(map(line, entrants), key=lambda line: line.merit, reverse=True)
    places: dict[tuple[int, ...], int] = {}
    return [one._replace(place=places.setdefault(one.merit, place)) for place, one in enumerate(lines, 1)]
