"""Staff schedule and end events."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from backoffice.actions.log import StaffRequest, logged
from backoffice.forms import ActionForm
from backoffice.models import Action, StaffAction
from backoffice.views.action_page import action_page, posted
from games.features.events import organising, scheduling
from games.features.events.forms import EventFields
from games.features.events.models import Event


class ScheduleForm(ActionForm, EventFields):
    weekly = forms.BooleanField(label=_("Repeat it every week"), required=False)

    def add_fields(self) -> None:
        self.fields["starts_at"].required, self.fields["starts_at"].help_text = True, ""
        self.use_selects()


def schedule_event(request: HttpRequest) -> HttpResponse:
    form = ScheduleForm(posted(request))

    def perform(asked: StaffRequest) -> StaffAction:
        with logged(asked, Action.SCHEDULE_EVENT) as entry:
            entry.event = scheduling.create(listed=True, weekly=form.cleaned_data["weekly"], **form.terms())
        return entry

    return action_page(
        request,
        Action.SCHEDULE_EVENT,
        perform,
        form,
        effect=_("It is listed, and starts by itself. Without 3 entrants in 30 minutes, it is called off."),
    )


def end_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def perform(asked: StaffRequest) -> StaffAction:
        with logged(asked, Action.END_EVENT, event=event) as entry:
            organising.end_as_staff(event.pk)
        return entry

    return action_page(
        request,
        Action.END_EVENT,
        perform,
        subject=event,
        effect=_("It ends with the hands in play. To stop a weekly series, end its next event."),
    )
