from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from backoffice.actions import events
from backoffice.forms import ActionForm
from backoffice.models import Action
from backoffice.views.action_page import action_page, posted
from games.features.events.forms import EventFields
from games.features.events.models import Event
from games.pages.fields import OneOf


class ScheduleForm(ActionForm, EventFields):
    weekly = forms.BooleanField(label=_("Repeat it every week"), required=False)

    def add_fields(self) -> None:
        self.fields["starts_at"].required, self.fields["starts_at"].help_text = True, ""
        for field in self.fields.values():
            if isinstance(field, OneOf):
                field.widget = forms.Select(choices=[(text, one[1]) for text, one in field.choices.items()])


def schedule_event(request: HttpRequest) -> HttpResponse:
    form = ScheduleForm(posted(request))
    return action_page(
        request,
        Action.SCHEDULE_EVENT,
        lambda asked: events.schedule(asked, weekly=form.cleaned_data["weekly"], **form.terms()),
        form,
        effect=_("It is listed, and starts by itself. Without 3 entrants in 30 minutes, it is called off."),
    )


def end_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    return action_page(
        request,
        Action.END_EVENT,
        lambda asked: events.end(asked, event),
        subject=event,
        effect=_("It ends with the hands in play. To stop a weekly series, end its next event."),
    )
