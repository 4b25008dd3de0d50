from urllib.parse import urlsplit

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def way_out(context: template.RequestContext, *routes: str) -> str:
    """A practice table's arrow leads to Luyện tập, unless the player came from one of these pages."""
    try:
        came_from = urlsplit(context.request.headers.get("Referer", "")).path
    except ValueError:
        came_from = ""
    return came_from if came_from in map(reverse, routes) else reverse("coach")
