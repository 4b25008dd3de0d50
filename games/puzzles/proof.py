"""The search that says whether the solver is sure to go out first, even if the others play together."""

from collections.abc import Hashable

from games.puzzles.endgame import YOU, Endgame, Move


class TooDeep(Exception):
    """The search needs more positions than it was allowed."""


class Proof:
    """It remembers what it has settled, so use one for one puzzle."""

    def __init__(self, most_steps: int | None = None) -> None:
        self.steps, self._most_steps = 0, most_steps
        self._settled: dict[Hashable, bool] = {}

    def wins(self, endgame: Endgame) -> bool:
        self.steps += 1
        if self._most_steps is not None and self.steps > self._most_steps:
            raise TooDeep
        if endgame.position.out:
            return endgame.position.out[0] == YOU
        key = endgame.key
        if key not in self._settled:
            has_move = not endgame.awaits_you or any(self.wins(move.after) for move in endgame.choices())
            self._settled[key] = has_move and self.beating_reply(endgame) is None
        return self._settled[key]

    def winning_moves(self, endgame: Endgame) -> list[Move]:
        return [move for move in endgame.choices() if self.wins(move.after)]

    def beating_reply(self, endgame: Endgame) -> Move | None:
        return next((reply for reply in endgame.replies() if not self.wins(reply.after)), None)
