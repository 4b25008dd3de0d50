"""Making an event, and the buttons on its page."""

from collections.abc import Callable
from http import HTTPStatus
from typing import cast

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.guests.forms import GuestForm
from accounts.models import User
from accounts.own_site.models import SiteSettings
from accounts.post_only import post_only
from games.features.clubs.models import Club
from games.features.events import entering, nights, organising
from games.features.events.forms import EventForm, NightForm
from games.features.events.models import Event
from games.features.events.views import guards, pages
from games.pages.fields import remembered_rules
from games.refusals import Refusal

Button = Callable[[int, User, HttpRequest], Event | None]  # It may lead to another event.


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


BUTTONS: dict[str, Button] = {
    "withdraw": lambda event, user, request: entering.withdraw(event, user),
    "start": lambda event, user, request: organising.start(event, user),
    "pause": lambda event, user, request: organising.pause(event, user, True),
    "resume": lambda event, user, request: organising.pause(event, user, False),
    "add-round": lambda event, user, request: organising.add_round(event, user, _number(request, "rounds")),
    "remove": lambda event, user, request: organising.remove(event, user, _number(request, "entrant") or 0),
    "end": lambda event, user, request: organising.end(event, user),
    "stop-weekly": lambda event, user, request: organising.stop_weekly(event, user),
    "again": lambda event, user, request: organising.run_again(event, user),
}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if code := request.POST.get("club") or request.GET.get("club"):
        return _new_night(request, user, code)
    if user.is_guest:
        messages.info(request, _("Add a password to your name to organise an event."))
        return redirect(reverse("account_keep", query={"next": request.path}))
    form = EventForm(request.POST if request.method == "POST" else None, initial=remembered_rules(request))
    if form.is_valid():
        try:
            chosen = form.cleaned_data
            event = organising.create(user, chosen["form_key"], listed=chosen["listed"], **form.terms())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            form.remember(request)
            return redirect("event", event.code)
    return render(request, "events/new.html", {"form": form})


def _new_night(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = Club.objects.by_code_for(code, user.pk)
    if club is None:
        return guards.unopened(request, _("There is no club with that code."), HTTPStatus.NOT_FOUND)
    try:
        nights.check_may_schedule(club, user.pk)
    except Refusal as refusal:
        return guards.unopened(request, refusal.message, HTTPStatus.FORBIDDEN)
    form = NightForm(club, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            event = organising.create(user, form.cleaned_data["form_key"], club, **form.terms())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect("event", event.code)
    return render(request, "events/new_night.html", {"form": form, "club": club})


@post_only
@guards.event_view
def press(request: HttpRequest, event: Event, button: Button) -> HttpResponse:
    return _press(request, event, button)


def _press(request: HttpRequest, event: Event, button: Button) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("event", args=[event.code]))
    try:
        event = button(event.pk, request.user, request) or event
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("event", args=[event.code]))


@require_http_methods(["GET", "HEAD", "POST"])
@guards.event_view
def join(request: HttpRequest, event: Event) -> HttpResponse:
    """A visitor sends a `username`, and enters as a guest. A GET is the Back button, after a refused name."""
    if request.method != "POST":
        return redirect("event", event.code)
    if not request.user.is_authenticated:
        response: HttpResponse = _come_in(request, event)
        if not request.user.is_authenticated:
            return response
    return _press(request, event, lambda event_id, user, _request: entering.join(event_id, user))


@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def _come_in(request: HttpRequest, event: Event) -> HttpResponse:
    if not SiteSettings.of(request).takes_guests:
        return redirect(reverse("account_signup", query={"next": reverse("event", args=[event.code])}))
    form = GuestForm(request)
    try:
        entering.check_room(event)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("event", event.code)
    return redirect("event", event.code) if form.sign_in() else pages.show(request, event, form=form)
