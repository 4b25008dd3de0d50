"""The club's table that the lobby offers, when somebody is at it."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.clubs import news
from games.features.clubs.page_context import IN_A_CLUB
from games.pages import viewer
from games.pages.offers import Offer
from games.protocol.frames import ClubNews


def club_table(request: HttpRequest, user: User) -> Offer | None:
    if IN_A_CLUB not in viewer.of(request).flags:
        return None
    playing = [club for club in news.for_users([user.pk])[user.pk] if club.tables]
    if not playing:
        return None
    club = max(playing, key=lambda club: (bool(club.alone_at), _has_room(club)))
    if not _has_room(club):
        line = _("The table is full")
        return Offer("club", club.name, line, reverse("club", args=[club.code]), _("Go there"), art="club")
    url = reverse("club_play", args=[club.code])
    return Offer("club", club.name, _company(club), url, _("Join the table"), art="club", posts=True)


def _has_room(club: ClubNews) -> bool:
    return any(table.free for table in club.tables)


def _company(club: ClubNews) -> str:
    mark = _("program")
    names = [
        f"{person.name} ({mark})" if person.program else person.name
        for table in club.tables
        for person in (*table.players, *table.line)
    ]
    if club.alone_at and len(names) == 1:
        return _("%(name)s is waiting for company") % {"name": names[0]}
    return _("At the table: %(names)s") % {"names": ", ".join(names)}
