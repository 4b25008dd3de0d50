"""Computer players. Each is a pure function of what its seat may see."""

from games.bots.levels import LEVELS, choose
from games.bots.view import BadPosition, position_of

__all__ = ["LEVELS", "BadPosition", "choose", "position_of"]
