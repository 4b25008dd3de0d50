"""Carrying out a player's command, whether it came by a socket or a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from django.db import IntegrityError

from games import models, play
from games.play import moving, staff
from games.protocol import commands
from games.refusals import Refusal
from games.store import facts, seats, writer

T = TypeVar("T")


def carry_out(
    code: str, user_id: int, command: commands.TableCommand, server: str = "", by_token: bool = False
) -> None:
    """`server` is the web process that holds the player's socket, if they have one."""
    if isinstance(command, commands.Move):
        _move(code, play.Sender(user_id, by_token=by_token), command)
    elif isinstance(command, commands.Sit | commands.JoinLine):
        sitting_down(user_id, partial(_obey, code, user_id, command, server, by_token))
    else:
        _obey(code, user_id, command, server, by_token)


def _obey(code: str, user_id: int, command: commands.TableCommand, server: str, by_token: bool) -> None:
    with writer.editing(code) as edit:
        if isinstance(command, commands.Start) or edit.table.maintenance:
            edit.run(staff.set_maintenance, facts.maintenance())
        sender = facts.sender(user_id, server, edit.table.policy.club)
        edit.run(play.obey, sender.but(by_token=by_token), command)


def _move(code: str, sender: play.Sender, command: commands.Move) -> None:
    try:
        writer.change(code, play.obey, sender, command)
    except Refusal as refusal:
        # The move may have ended a hand that has since been followed by another.
        if refusal.code not in ("stale", "not_seated") or not _was_made(code, sender.user_id, command):
            raise


def _was_made(code: str, user_id: int, command: commands.Move) -> bool:
    played = models.Participant.objects.filter(hand=command.hand, hand__table__code=code, user=user_id)
    for seat, log in played.exclude(hand__settled_at=None).values_list("seat", "hand__log"):
        for entry in log:
            if entry[0] == seat and entry[2] == command.id:
                moving.check_is_repeat(command, entry[1])
                return True
    return False


def sitting_down(user_id: int, sit: Callable[[], T]) -> T:
    """Runs `sit`, which must be a whole transaction. A loose seat elsewhere is given up for it."""
    seats.check_hands_left(user_id)
    try:
        with _one_seat(user_id):
            return sit()
    except Refusal as refusal:
        if refusal.code != "already_seated" or not seats.give_up_loose_seat(user_id):
            raise
    with _one_seat(user_id):
        return sit()


@contextmanager
def _one_seat(user_id: int) -> Iterator[None]:
    try:
        yield
    except IntegrityError:  # They sat down at another table in the same moment.
        raise Refusal("already_seated", table=seats.table_of(user_id, or_claim=True) or "") from None
