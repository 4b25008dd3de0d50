"""Taking entrants out of an event. Call these with the event locked."""

from django.db.models import Count, Sum

from games.features.events.models import Entrant, Event, Pairing


def remove(event: Event, entrant_id: int) -> None:
    # In the order in which a closing table takes these rows.
    Pairing.objects.filter(entrant=entrant_id, entrant__event=event).update(interrupted=True)
    event.entrants.filter(pk=entrant_id).update(status=Entrant.Status.REMOVED)


def drop_closed_accounts(event: Event) -> None:
    """One who has played keeps their line in the standings, as the others' nets came from it."""
    closed = event.entrants.filter(user__closed_at__isnull=False).exclude(status=Entrant.Status.REMOVED)
    for entrant in closed.annotate(rounds=Count("pairings"), hands=Sum("pairings__hands")):
        if not entrant.rounds:
            entrant.delete()
        elif not entrant.hands:
            remove(event, entrant.pk)
        elif entrant.status != Entrant.Status.WITHDRAWN:
            closed.filter(pk=entrant.pk).update(status=Entrant.Status.WITHDRAWN)
        else:
            continue
        event.version += 1
