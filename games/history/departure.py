"""Closing an account: the seat is given up and the name goes, while the books and the hands stay."""

from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.models import User
from games.models import Participant
from games.plumbing import database
from games.protocol.commands import Leave
from games.refusals import Refusal
from games.store import commands, seats


def close_account(user: User) -> None:
    with database.writing():
        if code := seats.table_of(user.pk, or_claim=True):
            commands.carry_out(code, user.pk, Leave(after_hand=True))  # Its lock keeps a deal away.
        if Participant.objects.held_wagers([user.pk]):
            raise Refusal("hand_in_play", _("You are in a hand. Close your account when it ends."))
        seats.refresh_player(user.pk, old_name=user.username)
        players.close_account(user)
