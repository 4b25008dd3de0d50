"""What every deed has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice import roles
from backoffice.models import Action, Deed
from games.services import database
from games.services.errors import Refusal


@dataclass(frozen=True)
class Order:
    """Who asks and why. Two orders with one token are one order."""

    actor: User
    reason: str
    token: UUID = field(default_factory=uuid4)


class AlreadyDone(Exception):
    pass


@contextmanager
def recorded(order: Order, action: Action, **subjects: Any) -> Iterator[Deed]:
    """The block and its record commit together. The block may fill in more of the record."""
    roles.require(order.actor, roles.NEEDS[action])
    if not order.reason.strip():
        raise Refusal("no_reason", _("Give a reason."))
    with database.writing():
        deed = Deed(actor=order.actor, action=action, reason=order.reason, token=order.token, **subjects)
        try:
            # First, so that the second half of a double click waits here and then does nothing.
            with transaction.atomic():
                deed.save()
        except IntegrityError:
            raise AlreadyDone from None
        yield deed
        deed.save()
