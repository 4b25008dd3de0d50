"""For lists of hands."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from django import template
from django.template.loader import render_to_string

from games.features.history import hand_access
from games.models import Participant, SheetTotal

register = template.Library()


@register.simple_tag(takes_context=True)
def openable_hands(context: template.Context, rows: Iterable[object], attribute: str) -> set[str]:
    """So that a list offers no hand that would be refused. `attribute` is where a row has its hand's id."""
    return hand_access.openable(set(map(attrgetter(attribute), rows)) - {""}, context["request"].user)


@register.simple_tag(takes_context=True)
def opponents(context: template.Context, others: Sequence[Participant | SheetTotal], title: str) -> str:
    """The start of a line. A page draws each once, since the same people meet in hand after hand."""
    drawn: dict[tuple[str, ...], str] = vars(context["request"]).setdefault("drawn_opponents", {})
    key = (str(title), *(other.name for other in others))
    if key not in drawn:
        drawn[key] = render_to_string("history/opponents.html", {"others": others, "title": title})
    return drawn[key]
