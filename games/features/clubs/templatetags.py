"""What a page shows of the viewer's clubs."""

from typing import NamedTuple

from django import template

from accounts.models import User
from games.features.clubs import news
from games.features.clubs.models import Club
from games.features.clubs.seasons import season_queries
from games.features.clubs.seasons.in_club import club_season
from games.protocol.frames import ClubNews, ClubTable

IN_PROFILE = 10

register = template.Library()
register.simple_tag(club_season)


class Shown(NamedTuple):
    club: ClubNews
    own: ClubTable | None  # where the viewer sits or waits

    @property
    def is_full(self) -> bool:
        return bool(self.club.tables) and not any(table.free for table in self.club.tables)

    @property
    def offers_another(self) -> bool:
        """Beside the main button, which opens another itself for one who finds every table full."""
        if self.own:
            return len(self.own.players) > 1
        return bool(self.club.tables) and not self.is_full

    @property
    def lonely(self) -> ClubTable | None:
        return next((table for table in self.club.tables if table.code == self.club.alone_at), None)


def _shown(context: template.Context, club_id: int | None = None) -> list[Shown]:
    user = context["request"].user

    def has_viewer(table: ClubTable) -> bool:
        return any(person.name == user.name for person in (*table.players, *table.line))

    clubs = news.for_users([user.pk], club_id)[user.pk]
    return [Shown(club, next(filter(has_viewer, club.tables), None)) for club in clubs]


@register.simple_tag(takes_context=True)
def tables_of(context: template.Context, club: Club) -> Shown | None:
    return next(iter(_shown(context, club.pk)), None)


@register.simple_tag(takes_context=True)
def calling_club(context: template.Context) -> Shown | None:
    """The one with the table that the page names, if somebody still waits there."""
    code = context["request"].GET.get("table", "")
    return next((one for one in _shown(context) if one.club.alone_at == code), None)


@register.inclusion_tag("clubs/seasons/on_profile.html", takes_context=True)
def season_podiums(context: template.Context, player: User) -> dict[str, object]:
    return {"totals": season_queries.podiums_of(player.pk, context["request"].user.pk)[:IN_PROFILE]}


@register.filter
def times(count: int) -> range:
    return range(count)
