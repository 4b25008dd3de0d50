"""What an organiser, or any leader of a night's club, does. Each may be repeated, as a second tap would."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import User, digest_of
from games.features.clubs.models import Club
from games.features.events import locking, nights, removing, rounds, scheduling
from games.features.events.models import Event, EventQuerySet
from games.plumbing import database, open_accounts
from games.refusals import Refusal
from games.store import facts, opening

MOST_ROUNDS = 20
MOST_UNFINISHED = 10  # for one organiser, or one club


def create(user: User, form_key: str = "", club: Club | None = None, **terms: Any) -> Event:
    """A form that is sent again, with the same `form_key` and terms, gives the event that it made."""
    with _scheduling(user, club) as (own, settled):
        digest = digest_of(f"{form_key} {terms}") if form_key else ""
        if digest and (made := own.filter(form_digest=digest).first()):
            return made
        if user.is_muted:
            raise Refusal("muted.naming")
        _check_bound(own)
        return scheduling.create(form_digest=digest, **terms | settled)


def run_again(event_id: int, user: User) -> Event:
    """On the same terms, to start when its organiser says. While that one is not over, it is given again."""
    event = Event.objects.get(pk=event_id)
    if not may_run_again(event, user):
        raise _not_organiser(event)
    if event.phase != Event.Phase.OVER:
        raise Refusal("not_over", _("This event is not over yet."))
    with _scheduling(user, event.club) as (own, settled):
        digest = digest_of(f"again {event.first_id}")
        if made := own.unfinished().filter(form_digest=digest).first():
            return made
        _check_bound(own)
        # A player's copy of somebody else's event is neither listed nor shown on that event's page.
        is_own = is_organiser(event, user.pk)
        terms = event.terms() | ({"origin_id": event.first_id} if is_own else {"listed": False})
        if user.is_muted:  # Its name may be what they were muted for.
            terms["listed"] = False
        made = scheduling.create(form_digest=digest, **terms | settled)
        with locking.editing(event_id) as finished:
            finished.version += 1  # Whoever still looks at its podium is shown the new one.
        return made


@contextmanager
def _scheduling(user: User, club: Club | None) -> Iterator[tuple[EventQuerySet, dict[str, Any]]]:
    """Locks the user or the club. Yields their events, and the terms that make a new one theirs."""
    if user.is_guest and club is None:
        raise Refusal("guests_cannot", _("Add a password to your name to organise an event."))
    if user.is_suspended:
        raise Refusal("suspended")
    with database.writing():
        open_accounts.lock(user.pk)
        if club is None:
            yield Event.objects.filter(organiser=user), {"organiser": user}
        else:
            club = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
            nights.check_may_schedule(club, user.pk)
            yield Event.objects.filter(club=club), nights.terms_of(club)


def _check_bound(own: EventQuerySet) -> None:
    if own.unfinished().count() >= MOST_UNFINISHED:
        message = _("You have %(most)s events that are not over. End one first.")
        raise Refusal("rate_limited", message, most=MOST_UNFINISHED)


def is_organiser(event: Event, user_id: int | None) -> bool:
    if event.club_id:
        return nights.is_leader(event.club_id, user_id)
    return user_id is not None and user_id == event.organiser_id


def may_run_again(event: Event, user: User) -> bool:
    """Where there is no organiser to do it, any player may."""
    if event.club:
        return not event.club.is_closed and is_organiser(event, user.pk)
    if event.organiser and not event.organiser.is_closed:
        return event.organiser == user
    return not user.is_guest


def _not_organiser(event: Event) -> Refusal:
    if event.club is None:
        return Refusal("not_organiser", _("Only the organiser can do that."))
    if event.club.is_closed:
        return Refusal("club_closed", _("This club has closed."))
    return Refusal("not_leader", _("Only a leader of the club can do that."))


@contextmanager
def _as_organiser(event_id: int, user: User) -> Iterator[Event]:
    with database.writing():
        open_accounts.lock(user.pk)
        with locking.editing(event_id) as event:
            if not is_organiser(event, user.pk):
                raise _not_organiser(event)
            if event.club_id and event.phase == Event.Phase.OPEN:
                nights.follow_club(event)
            yield event
            _wake(event)


def _wake(event: Event) -> None:
    rounds.advance(event)
    if event.phase == Event.Phase.PLAYING:  # Its tables may need something too.
        event.due_at = time.time()
    locking.drive_soon(event.pk)


def start(event_id: int, user: User) -> None:
    with _as_organiser(event_id, user) as event:
        if event.phase != Event.Phase.OPEN or event.ending:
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
        if not event.can_grow or nights.is_outdated(event):
            raise Refusal("event_closed", _("This event is over."))
        if event.phase == Event.Phase.OVER:
            _check_bound(Event.objects.filter(organiser=event.organiser_id, club=event.club_id))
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
        removing.remove(event, entrant_id)
        event.version += 1


def end(event_id: int, user: User) -> None:
    """The hands in play are the last. A weekly night that is called off comes again the next week."""
    with _as_organiser(event_id, user) as event:
        if not event.ending:
            scheduling.schedule_next_week(event)
        event.ending = event.phase != Event.Phase.OVER


def stop_weekly(event_id: int, user: User) -> None:
    """The night that is already scheduled is the last. The page may have been that of an earlier week."""
    latest = Event.objects.get(pk=event_id).repeats().filter(weekly=True).first()
    with _as_organiser(latest.pk if latest else event_id, user) as event:
        event.weekly = False


def end_as_staff(event_id: int) -> None:
    """Ending a weekly event before it starts also ends its series."""
    with locking.editing(event_id) as event:
        if event.phase == Event.Phase.OVER:
            raise Refusal("event_closed", _("This event is over."))
        if event.ended_by_staff:
            raise Refusal("no_change", _("Somebody has already done that."))
        event.ending, event.ended_by_staff, event.listed = True, True, False
        _wake(event)
