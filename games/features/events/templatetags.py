from collections import Counter

from django import template

from accounts.models import User
from games.features.clubs.models import Member
from games.features.events import event_queries, night_queries
from games.features.events.models import Event

IN_PROFILE = 5
PAST_IN_CLUB = 2

register = template.Library()


@register.inclusion_tag("events/on_profile.html", takes_context=True)
def podiums(context: template.Context, player: User) -> dict[str, object]:
    own = event_queries.podiums_of(player.pk, context["request"].user.pk)
    times = Counter(own.values_list("place", flat=True))
    return {"times": sorted(times.items()), "entries": list(own[:IN_PROFILE]) if times else []}


@register.simple_tag
def coming_nights(member: Member) -> list[night_queries.Night]:
    return night_queries.coming(member)


@register.simple_tag
def last_nights(member: Member) -> list[Event]:
    return list(night_queries.past(member.club_id)[:PAST_IN_CLUB])
