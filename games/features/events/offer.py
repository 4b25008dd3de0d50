"""The event that the lobby offers: one that is being played, or is about to start."""

import math
from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.features.events import event_queries
from games.features.events.models import Entrant, Event
from games.features.events.page_context import HAS_EVENT
from games.pages import viewer
from games.pages.offers import Offer

AT_HAND = timedelta(hours=1)


def own_event(request: HttpRequest, user: User) -> Offer | None:
    """One that they organise or have entered, or their club's night."""
    if HAS_EVENT not in viewer.of(request).flags:
        return None
    events = event_queries.unfinished_of(user.pk).filter(_is_at_hand()).exclude(_was_left_by(user))
    return _offer(events.order_by("-phase", "due_at").first())


def sites_event(request: HttpRequest, user: User) -> Offer | None:
    """Only one that staff scheduled: any player can list an event, and must not take everybody's offer."""
    events = Event.objects.unfinished().filter(_is_at_hand(), listed=True, organiser=None)
    found = events.exclude(_was_left_by(user)).order_by("due_at")
    return _offer(next((event for event in found if event.takes_entries), None))


def _is_at_hand() -> Q:
    """With no starting time, an event is gathering its players just after it was made."""
    now = timezone.now()
    is_gathering = Q(starts_at=None, created_at__gte=now - AT_HAND)
    return Q(phase=Event.Phase.PLAYING) | Q(starts_at__lte=now + AT_HAND) | is_gathering


def _was_left_by(user: User) -> Q:
    gone = Entrant.objects.filter(user=user, status__in=[Entrant.Status.WITHDRAWN, Entrant.Status.REMOVED])
    return Q(pk__in=gone.values("event"))


def _offer(event: Event | None) -> Offer | None:
    if event is None:
        return None
    line = f"{_state(event)} · {event.club.name}" if event.club else _state(event)
    return Offer("event", event.name, line, reverse("event", args=[event.code]), _("Go there"), art="cup")


def _state(event: Event) -> str:
    if event.phase == Event.Phase.PLAYING:
        return _("Round %(round)s of %(rounds)s") % {"round": event.round, "rounds": event.rounds}
    minutes = math.ceil((event.starts_at - timezone.now()).total_seconds() / 60) if event.starts_at else 0
    if minutes <= 0:
        return str(event.get_phase_display())
    text = ngettext("Starts in %(minutes)s minute", "Starts in %(minutes)s minutes", minutes)
    return text % {"minutes": minutes}
