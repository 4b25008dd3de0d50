"""What the header of every page shows."""

from functools import cache

from django.http import HttpRequest

from games.models import Seat, Site


def chrome(request: HttpRequest) -> dict[str, object]:
    """A context processor. Its values are functions, so a page that shows none of them costs no query."""

    def my_table() -> str | None:
        return Seat.objects.filter(user=request.user.pk or 0).values_list("table__code", flat=True).first()

    return {"my_table": cache(my_table), "site_status": cache(Site.load)}
