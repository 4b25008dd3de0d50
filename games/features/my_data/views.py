"""Taking your data away, and closing your account."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import IO, cast

from allauth.decorators import rate_limit
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import PasswordCheckForm
from accounts.models import User
from accounts.superusers import LastSuperuser
from games import registry
from games.features.history import exports
from games.features.my_data import account_closing
from games.pages import downloads
from games.pages.ranges import DaysForm
from games.refusals import Refusal


def all_downloads() -> list[registry.Download]:
    return [download for feature in registry.features() for download in feature.downloads]


@require_safe
@login_required
def my_data_page(request: HttpRequest) -> HttpResponse:
    offered = [one for one in all_downloads() if one.for_guests or not cast(User, request.user).is_guest]
    return render(request, "my_data/my_data.html", {"downloads": offered})


@require_safe
@login_required
def table(request: HttpRequest, download: registry.Download, kind: str) -> HttpResponseBase:
    user, name = cast(User, request.user), download.name
    if not download.by_days:
        return downloads.table_download(request, name, kind, download.rows(user))
    days = DaysForm(request.GET, label_suffix="")
    if not days.is_valid():
        return _bad_days(request, days)
    rows = download.rows(user, days.between())
    return downloads.table_download(request, downloads.part_name(name, days), kind, rows, days)


@require_safe
@login_required
def records(request: HttpRequest) -> HttpResponseBase:
    days = DaysForm(request.GET, label_suffix="")
    if not days.is_valid():
        return _bad_days(request, days)
    lines = exports.records(cast(User, request.user), days.between())
    filename = f"{downloads.part_name('hands', days)}.jsonl"
    return downloads.download(request, filename, _write_lines, lines, days)


def _write_lines(file: IO[bytes], lines: Iterator[bytes]) -> None:
    for line in lines:  # A spooled file's `writelines` would keep them all in memory.
        file.write(line)


def _bad_days(request: HttpRequest, days: DaysForm) -> HttpResponse:
    return downloads.failure_page(request, HTTPStatus.BAD_REQUEST, _("Check the days."), days)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
@login_required
@rate_limit(action="close_account")  # type: ignore[untyped-decorator]
def close_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data = request.POST if request.method == "POST" else None
    form = forms.Form(data) if user.is_guest else PasswordCheckForm(user, data)
    if form.is_valid():
        try:
            account_closing.close_account(user)
        except (Refusal, LastSuperuser) as refusal:
            form.add_error(None, refusal.message)
        else:
            auth.logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("lobby")
    return render(request, "my_data/close_account.html", {"form": form})
