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
from games.history import departure, exports
from games.models import ChatMessage
from games.pages import downloads
from games.pages.ranges import DaysForm
from games.refusals import Refusal

SHORT_TABLES = {
    "account": exports.account_rows,
    "events": exports.event_rows,
    "friends": exports.friend_rows,
    "daily": exports.daily_rows,
    "puzzles": exports.puzzle_rows,
    "tokens": exports.token_rows,
}
# These grow with every hand, so they can be asked for by days.
LONG_TABLES = {
    "history": exports.history_rows,
    "sheets": exports.sheet_rows,
    "reviews": exports.review_rows,
    "ratings": exports.rating_rows,
    "statement": exports.statement_rows,
}
TABLES = (*SHORT_TABLES, *LONG_TABLES)


@require_safe
@login_required
def my_data_page(request: HttpRequest) -> HttpResponse:
    return render(request, "history/my_data.html", {"chat_days": ChatMessage.KEPT_DAYS})


@require_safe
@login_required
def table(request: HttpRequest, name: str, kind: str = "csv") -> HttpResponseBase:
    user = cast(User, request.user)
    if name in SHORT_TABLES:
        return downloads.table_download(request, name, kind, SHORT_TABLES[name](user))
    days = DaysForm(request.GET, label_suffix="")
    if not days.is_valid():
        return _bad_days(request, days)
    rows = LONG_TABLES[name](user, days.between())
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
            departure.close_account(user)
        except (Refusal, LastSuperuser) as refusal:
            form.add_error(None, refusal.message)
        else:
            auth.logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("lobby")
    return render(request, "history/close_account.html", {"form": form})
