"""A table's behaviour: pure functions over immutable values, with the time and every other fact passed in.

A change is a function `(table, now, …) -> table` that may record events or raise a `Refusal`. Run one
through `step`, which adds what follows from it.
"""

from games.play import moving  # noqa: F401  These register their commands.
from games.play.commands import Sender, obey
from games.play.people import hosting, line, pace, seating  # noqa: F401
from games.play.upkeep import Step, step

__all__ = ["Sender", "Step", "obey", "step"]
