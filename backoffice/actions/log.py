"""What every action has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from backoffice import roles
from backoffice.models import Action, StaffAction
from games.plumbing import database
from games.refusals import Refusal


@dataclass(frozen=True)
class StaffRequest:
    """Who asks and why. Two requests with one token are one request."""

    actor: User
    reason: str
    token: UUID = field(default_factory=uuid4)


class AlreadyDone(Exception):
    pass


@contextmanager
def logged(asked: StaffRequest, action: Action, **subjects: Any) -> Iterator[StaffAction]:
    """The block and its entry in the log commit together. The block may fill in more of the entry."""
    roles.require(asked.actor, roles.NEEDS[action])
    if not asked.reason.strip():
        raise Refusal("no_reason", _("Give a reason."))
    with database.writing():
        entry = StaffAction(
            actor=asked.actor, action=action, reason=asked.reason, token=asked.token, **subjects
        )
        entry.search_text = names.searchable(asked.reason)
        try:
            # First, so that the second half of a double click waits here and then does nothing.
            with transaction.atomic():
                entry.save()
        except IntegrityError:
            raise AlreadyDone from None
        yield entry
        entry.save()


def log_command(command: str, action: Action, player: User, **details: object) -> None:
    """For what the operator does from the command line. Call it in the transaction that does it."""
    StaffAction.objects.create(
        action=action,
        reason=command,
        search_text=names.searchable(command),
        token=uuid4(),
        player=player,
        details=details,
    )
