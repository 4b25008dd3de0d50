"""Links to share, for templates."""

from django import template
from django.conf import settings
from django.urls import reverse

from games.pages import links

register = template.Library()


@register.simple_tag(takes_context=True)
def link_to_share(context: template.Context, route: str, *arguments: object) -> links.Link:
    """Like `{% url %}`, for an address that somebody else will open."""
    return links.to_share(context["request"], reverse(route, args=arguments))


@register.simple_tag(takes_context=True)
def preview_language(context: template.Context) -> str:
    request = context.get("request")  # The page for a server error has none.
    return links.preview_language(request) if request else settings.LANGUAGE_CODE
