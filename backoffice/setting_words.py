"""The site's settings in words, for their page and the log."""

from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.amounts import format_amount
from accounts.own_site.models import Joining, SiteSettings

FOLDED_ABOVE = 200  # characters


def setting_label(name: str) -> str:
    return str(getattr(SiteSettings._meta.get_field(name), "verbose_name", name))


def setting_value(name: str, value: object) -> str:
    if name == "joining":
        return str(Joining(str(value)).label)
    return format_amount(value) if isinstance(value, int) else str(value or "–")


def setting_change(change: list[Any]) -> str:
    """A name, then the old and the new value unless they are secret."""
    name, *values = change
    if not values:
        return format_html("{}: {}", setting_label(name), _("changed"))
    old, new = (setting_value(name, value) for value in values)
    if len(old + new) > FOLDED_ABOVE:
        layout = "<details><summary>{}</summary><p><bdi>{}</bdi></p>→<p><bdi>{}</bdi></p></details>"
    else:
        layout = "{}: <bdi>{}</bdi> → <bdi>{}</bdi>"
    return format_html(layout, setting_label(name), old, new)
