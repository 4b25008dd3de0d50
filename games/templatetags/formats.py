"""Numbers and times in the reader's format."""

from datetime import datetime

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from accounts.amounts import format_amount
from accounts.models import User
from accounts.names import marked
from games.models.hand import Participant, short_id
from games.pages import house_rules, memos
from games.plumbing import site_time

register = template.Library()
register.filter("stake_words", house_rules.stake_words)
register.filter("short_id", short_id)
register.filter("place_name", memos.place_name)


@register.filter
def number(amount: int) -> str:
    """50000 is 50.000 in Vietnamese and 50,000 in English."""
    return format_amount(amount).replace("-", "−")


@register.filter
def signed(amount: int) -> SafeString:
    """A gain or a loss, with its sign and colour."""
    if not amount:
        return format_html("<span>{}</span>", 0)
    kind, sign = ("gain", "+") if amount > 0 else ("loss", "−")
    return format_html('<span class="{}">{}{}</span>', kind, sign, number(abs(amount)))


@register.filter
def moment(at: datetime) -> SafeString:
    """In the site's time zone, and saying so, until times.js rewrites it in the reader's own."""
    local = timezone.localtime(at)
    written = formats.date_format(local, "SHORT_DATETIME_FORMAT")
    text = gettext("%(time)s (%(zone)s time)") % {"time": written, "zone": site_time.zone_name()}
    return format_html('<time datetime="{}" data-local>{}</time>', local.isoformat(timespec="seconds"), text)


@register.inclusion_tag("site/parts/midnight.html")
def redraw_at_midnight() -> dict[str, str]:
    """For a page that speaks of today or of this week."""
    now = timezone.now()
    midnight = site_time.end_of(timezone.localdate(now))
    return {"at": f"{midnight.timestamp():.0f}", "seconds": f"{(midnight - now).total_seconds():.0f}"}


@register.filter
def memo(text: str) -> str:
    return memos.describe(text)


@register.filter
def decimal(value: float) -> str:
    """To one place, with its sign."""
    return ("+" if value > 0 else "−" if value < 0 else "") + formats.number_format(round(abs(value), 1), 1)


@register.filter
def unit_word(unit: str) -> str:
    return pgettext("unit", "cards") if unit == "cards" else pgettext("unit", "points")


@register.filter
def net(player: Participant) -> str:
    """What a player won or lost in a hand: chips, or cards or points if it was played for the score."""
    if player.chips is None or player.cards is None:
        return "–"
    if player.stake:
        return signed(player.chips)
    return format_html("{}&nbsp;<small>{}</small>", signed(player.cards), unit_word(player.unit))


@register.filter
def shown(name: str) -> str:
    """A player's name as it is, and a bot's in the reader's language."""
    return gettext("%(name)s (bot)") % {"name": plain(name)} if name != plain(name) else name


def with_mark(name: str, user: User | None) -> str:
    """For a download, where no badge can mark a guest, a program or a bot. A bot has no user."""
    if user is None:
        return shown(name)
    mark = gettext("guest")
    return f"{name} ({mark})" if user.is_guest else marked(name, user.is_bot)


@register.filter
def plain(name: str) -> str:
    """Without a bot's mark, which no username can have."""
    return name.removesuffix(" [bot]")


@register.filter
def all_shown(names: list[str]) -> str:
    return ", ".join(map(shown, names))
