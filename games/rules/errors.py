"""One error for each way to be wrong."""

import reprlib


class BadCards(ValueError):
    """Text that does not name a set of cards."""


class BadHouseRules(ValueError):
    """An unknown house rule, or a value that it does not take."""


class BadRecord(ValueError):
    """A hand record that cannot be read."""


class UnfairDeal(ValueError):
    """A record whose deal does not follow from its commitment and seeds."""


class IllegalAction(Exception):
    """An action that the rules refuse; `code` says why, and `step` counts the actions before it."""

    def __init__(self, code: str, step: int = 0) -> None:
        super().__init__(code)
        self.code = code
        self.step = step


def shown(value: object) -> str:
    """Somebody's input, short and printable enough to quote in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
