"""Links to signing in, signing up or adding a password, which lead back afterwards."""

from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse

register = template.Library()

NOT_RETURNED_TO = ("account_", "mfa_", "admin:")


@register.simple_tag(takes_context=True)
def url_with_next(context: template.Context, route: str) -> str:
    """Back to where the visitor was going, or else to this page with its query."""
    destination = context.get("next") or context.get("redirect_field_value") or _this_page(context)
    return reverse(route) + (f"?next={quote(destination)}" if destination else "")


def _this_page(context: template.Context) -> str | None:
    request = context.get("request")  # The page for a server's error has none.
    if not (request and request.method == "GET" and request.resolver_match):
        return None
    if request.resolver_match.view_name.startswith(NOT_RETURNED_TO):
        return None
    path: str = request.get_full_path()
    return None if path == settings.LOGIN_REDIRECT_URL else path
