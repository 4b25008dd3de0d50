"""The table page and its QR code. Everything live arrives over the socket."""

import io
from urllib.parse import urlsplit

import segno
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from games import rules
from games.lobby.views import invitation
from games.models import Table
from games.pages.house_rules import badges

LOOPBACK_HOSTS = {"localhost", "127.0.0.1", "::1"}


def _link(request: HttpRequest, table: Table) -> str:
    return request.build_absolute_uri(reverse("table", args=[table.code]))


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = Table.objects.by_code(code)
    if table is None:
        return invitation.missing(request, code)
    if code != table.code:
        return redirect(reverse("table", args=[table.code], query=request.GET))
    if not request.user.is_authenticated:
        return invitation.show(request, table)
    link = _link(request, table)
    context = {
        "table": table,
        "this_table": table.code,
        "link": link,
        "house_rule_badges": badges(),
        "only_here": urlsplit(link).hostname in LOOPBACK_HOSTS,
        "min_stakes": rules.MIN_STAKES,
        "frozen_cards": rules.FROZEN_CARDS,
    }
    return render(request, "table/table.html", context)


@require_safe
@login_required
@cache_control(private=True, max_age=86400)
def table_qr(request: HttpRequest, code: str) -> HttpResponse:
    table = Table.objects.by_code(code)
    if table is None:
        raise Http404
    picture = io.BytesIO()
    segno.make_qr(_link(request, table), error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
