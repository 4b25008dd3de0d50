"""What an entrant does: enter, withdraw, and come back."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.events import locking, rounds
from games.models import Entrant, Event, Pairing
from games.play.people import entrants
from games.refusals import Refusal
from games.store import facts, writer


def join(event_id: int, user: User) -> None:
    """Also says that an entrant is back. A second call changes nothing."""
    if user.is_suspended:
        raise Refusal("suspended")
    with locking.editing(event_id) as event:
        entrant = event.entrants.filter(user=user).first()
        if entrant is None:
            check_room(event)
            person = facts.sender(user.pk).person  # They may have become a program since `user` was read.
            if person and person.program and not event.programs:
                raise Refusal("no_programs.event")
            entrant = Entrant(event=event, user=user)
        elif entrant.status == Entrant.Status.REMOVED:
            raise Refusal("removed", _("The organiser has removed you from this event."))
        entrant.status = Entrant.Status.IN
        entrant.save()
        event.version += 1
    for code in Pairing.objects.filter(entrant=entrant, done=False).values_list("table__code", flat=True):
        with suppress(IntegrityError):  # They sat down elsewhere in the same moment.
            writer.change(code, entrants.expect_again, facts.sender(user.pk))
        locking.drive_soon(event_id)


def check_room(event: Event) -> None:
    if not event.takes_entries:
        raise Refusal("event_closed", _("This event has no round left to join."))
    if event.entrants.exclude(status=Entrant.Status.REMOVED).count() >= rounds.MOST:
        raise Refusal("event_full", _("This event is full: it takes %(most)s people."), most=rounds.MOST)


def withdraw(event_id: int, user: User) -> None:
    """From the next round on. One who has been seated in none leaves no trace."""
    with locking.editing(event_id) as event:
        own = event.entrants.filter(user=user).exclude(status=Entrant.Status.REMOVED)
        if event.phase == Event.Phase.OVER:
            raise Refusal("event_closed", _("This event is over."))
        if Pairing.objects.filter(entrant__in=own).exists():
            own.update(status=Entrant.Status.WITHDRAWN)
        else:
            own.delete()
        event.version += 1
