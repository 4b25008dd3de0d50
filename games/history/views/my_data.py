"""Taking your data away, and closing your account."""

from typing import cast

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
from games.pages.downloads import csv_download, download
from games.refusals import Refusal

TABLES = {
    "account": exports.account_rows,
    "history": exports.history_rows,
    "sheets": exports.sheet_rows,
    "events": exports.event_rows,
    "friends": exports.friend_rows,
    "daily": exports.daily_rows,
    "puzzles": exports.puzzle_rows,
    "reviews": exports.review_rows,
    "ratings": exports.rating_rows,
    "tokens": exports.token_rows,
    "statement": exports.statement_rows,
}


@require_safe
@login_required
def my_data_page(request: HttpRequest) -> HttpResponse:
    return render(request, "history/my_data.html", {"chat_days": ChatMessage.KEPT_DAYS})


@require_safe
@login_required
def table(request: HttpRequest, name: str) -> HttpResponseBase:
    return csv_download(request, f"{name}.csv", TABLES[name](cast(User, request.user)))


@require_safe
@login_required
def records(request: HttpRequest) -> HttpResponseBase:
    return download(request, "hands.jsonl", "application/jsonl", exports.records(cast(User, request.user)))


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
