"""What an organiser does. Each may be repeated, as a second tap would."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import User, digest_of
from games.features.events import locking, rounds
from games.features.events.models import Event
from games.plumbing import database, open_accounts
from games.refusals import Refusal
from games.store import facts, opening

MOST_ROUNDS = 20
MOST_UNFINISHED = 10  # for one organiser


def create(organiser: User, form_key: str = "", **terms: Any) -> Event:
    """A form that is sent again, with the same `form_key` and terms, gives the event that it made."""
    if organiser.is_guest:
        raise Refusal("guests_cannot", _("Add a password to your name to organise an event."))
    if organiser.is_suspended:
        raise Refusal("suspended")
    with database.writing():
        open_accounts.lock(organiser.pk)
        digest = digest_of(f"{form_key} {terms}") if form_key else ""
        if digest and (made := Event.objects.filter(organiser=organiser, form_digest=digest).first()):
            return made
        _check_bound(organiser)
        return rounds.create(organiser=organiser, form_digest=digest, **terms)


def _check_bound(organiser: User) -> None:
    """Call it with the organiser locked."""
    if Event.objects.unfinished().filter(organiser=organiser).count() >= MOST_UNFINISHED:
        message = _("You have %(most)s events that are not over. End one first.")
        raise Refusal("rate_limited", message, most=MOST_UNFINISHED)


@contextmanager
def _as_organiser(event_id: int, user: User) -> Iterator[Event]:
    with database.writing():
        open_accounts.lock(user.pk)
        with locking.editing(event_id) as event:
            if event.organiser_id != user.pk:
                raise Refusal("not_organiser", _("Only the organiser can do that."))
            yield event
            _wake(event)


def _wake(event: Event) -> None:
    rounds.advance(event)
    if event.phase == Event.Phase.PLAYING:  # Its tables may need something too.
        event.due_at = time.time()
    locking.drive_soon(event.pk)


def start(event_id: int, user: User) -> None:
    with _as_organiser(event_id, user) as event:
        if event.phase != Event.Phase.OPEN:
            return
        if rounds.available(event).count() < rounds.FEWEST:
            message = _("An event needs at least %(least)s entrants.")
            raise Refusal("not_enough_players", message, least=rounds.FEWEST)
        if facts.maintenance() is not None:
            raise Refusal("maintenance")
        opening.check_capacity()
        rounds.start(event)


def pause(event_id: int, user: User, paused: bool) -> None:
    """The round in play goes on."""
    with _as_organiser(event_id, user) as event:
        if paused and event.phase == Event.Phase.PLAYING and not event.has_round_to_come:
            raise Refusal(
                "last_round", _("This is the last round, so there is nothing to pause. Add a round first.")
            )
        if not paused and event.paused and rounds.available(event).count() < rounds.FEWEST_TO_GO_ON:
            message = _("Fewer than two entrants are here. Wait until more are back, or end the event.")
            raise Refusal("not_enough_players", message)
        event.paused = paused and event.phase == Event.Phase.PLAYING


def add_round(event_id: int, user: User, seen: int | None = None) -> None:
    """`seen` is the `event.extent` that the organiser saw. An event that has just ended goes on, paused."""
    with _as_organiser(event_id, user) as event:
        if seen not in (None, event.extent):
            return
        if not event.can_grow:
            raise Refusal("event_closed", _("This event is over."))
        if event.phase == Event.Phase.OVER:
            _check_bound(user)
            rounds.reopen(event)
            event.rounds, event.round_ends_at = event.round, time.time()
        if event.rounds >= MOST_ROUNDS:
            raise Refusal("bad_message", _("An event has at most %(most)s rounds."), most=MOST_ROUNDS)
        event.rounds += 1


def remove(event_id: int, user: User, entrant_id: int) -> None:
    """They leave the standings. What others won from them stands."""
    with _as_organiser(event_id, user) as event:
        if event.phase == Event.Phase.OVER:
            raise Refusal("event_closed", _("This event is over."))
        rounds.remove(event, entrant_id)
        event.version += 1


def end(event_id: int, user: User) -> None:
    """The hands in play are the last."""
    with _as_organiser(event_id, user) as event:
        event.ending = event.phase != Event.Phase.OVER


def end_as_staff(event_id: int) -> None:
    """Ending a weekly event before it starts also ends its series."""
    with locking.editing(event_id) as event:
        if event.phase == Event.Phase.OVER:
            raise Refusal("event_closed", _("This event is over."))
        if event.ended_by_staff:
            raise Refusal("no_change", _("Somebody has already done that."))
        event.ending, event.ended_by_staff, event.listed = True, True, False
        _wake(event)
