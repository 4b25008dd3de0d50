"""Playing a hand to its end, with no table and no clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from games.rules import Position, Record, Result


class Played(NamedTuple):
    record: Record
    result: Result


def play_out(record: Record, next_action: Callable[[Record, Position], tuple[int, str] | None]) -> Played:
    """`next_action` gives a seat and what it does, or None to let a last call go by."""
    position = record.replay()
    while (result := position.result()) is None:
        if action := next_action(record, position):
            position = position.apply(*action)
            record = replace(record, actions=(*record.actions, action))
        else:
            position = position.close_last_call()
    return Played(record, result)
