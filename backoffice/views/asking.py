"""The one page on which staff are asked for a reason, and a deed is done."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from backoffice import roles
from backoffice.deeds.record import AlreadyDone, Order
from backoffice.forms import DeedForm
from backoffice.models import Action, Deed
from games.services.errors import Refusal


def page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    return render(request, f"backoffice/{template}.html", {"title": title, "has_permission": True, **context})


def bound(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def ask(
    request: HttpRequest,
    action: Action,
    perform: Callable[[Order], Deed | None],
    form: DeedForm | None = None,
    *,
    public_reason: bool = False,
    **context: Any,
) -> HttpResponse:
    """Show the form, or do what it asks. `perform` returns None to show the form once more."""
    actor = roles.require(request.user, roles.NEEDS[action])
    form = form or DeedForm(bound(request))
    form.fields["reason"].help_text = (
        _("It is recorded with your name, and players see it.")
        if public_reason
        else _("It is recorded with your name. Only staff see it.")
    )
    if form.is_valid():
        order = Order(actor, form.cleaned_data["reason"], form.cleaned_data["token"])
        try:
            if Deed.objects.filter(token=order.token).exists():
                raise AlreadyDone
            if deed := perform(order):
                messages.success(request, _("Done: %(action)s.") % {"action": action.label})
                return redirect(_outcome(deed))
        except AlreadyDone:
            messages.warning(request, _("That form had already been sent. It was carried out once."))
            return redirect(_outcome(Deed.objects.get(token=order.token)))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return page(request, "deed", action.label, form=form, **context)


def _outcome(deed: Deed) -> str:
    """The page that shows what a deed did."""
    if deed.action == Action.RESET_LINK:
        return reverse("admin:issued_link", args=[deed.pk])
    if deed.action in (Action.UPHOLD_REPORT, Action.DISMISS_REPORT):
        return reverse("admin:games_chatreport_changelist")
    for name, pk in (
        ("games_table", deed.table_id),
        ("accounts_user", deed.player_id),
        ("ledger_posting", deed.posting_id),
    ):
        if pk:
            return reverse(f"admin:{name}_change", args=[pk])
    return reverse("admin:index")
