"""How much one client may ask of a web process."""

import time

SOCKETS_A_USER = 20
COMMANDS_A_SECOND = 50
COMMAND_BURST = 100


class Allowance:
    """A token bucket that also counts refused commands, so that a flood runs it into debt."""

    __slots__ = ("_at", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(COMMAND_BURST)
        self._at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._tokens = min(COMMAND_BURST, self._tokens + (now - self._at) * COMMANDS_A_SECOND) - 1
        self._at = now
        return self._tokens >= 0

    @property
    def flooded(self) -> bool:
        return self._tokens < -5 * COMMAND_BURST
