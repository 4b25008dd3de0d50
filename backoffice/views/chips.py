import hashlib

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from backoffice.actions import chips
from backoffice.actions.log import StaffRequest
from backoffice.forms import ChipsForm
from backoffice.models import Action, StaffAction
from backoffice.views.action_page import action_page, posted
from ledger.models import Posting


def move_chips(request: HttpRequest, action: Action) -> HttpResponse:
    return chips_page(
        request, action, ChipsForm(posted(request), initial={"players": request.GET.get("player")})
    )


def chips_page(request: HttpRequest, action: Action, form: ChipsForm) -> HttpResponse:
    """Chips move only when the form comes back confirming the very players and amount that it previewed."""
    changes: list[chips.Change] = []
    confirmation = ""
    if form.is_valid():
        players, amount = form.cleaned_data["players"], form.cleaned_data["amount"]
        signed = amount if action == Action.GRANT else -amount
        changes = chips.preview({player.wallet.pk: signed for player in players})
        confirmation = hashlib.sha256(repr((signed, [player.pk for player in players])).encode()).hexdigest()

    def perform(asked: StaffRequest) -> StaffAction | None:
        if request.POST.get("confirm") == confirmation:
            return (chips.grant if action == Action.GRANT else chips.deduct)(asked, players, amount)
        if short := next((change for change in changes if change.after < 0), None):
            raise chips.shortfall(short)
        return None

    return action_page(
        request,
        action,
        perform,
        form,
        public_reason=True,
        form_url=reverse(f"admin:{action}"),
        changes=changes,
        total=sum(change.change for change in changes),
        confirmation=confirmation,
        needs_preview=not changes or any(change.after < 0 for change in changes),
    )


def reverse_posting(request: HttpRequest, pk: int) -> HttpResponse:
    posting = get_object_or_404(Posting, pk=pk)
    changes = chips.preview_reversal(posting)
    return action_page(
        request,
        Action.REVERSE,
        lambda asked: chips.reverse(asked, posting),
        public_reason=True,
        subject=posting,
        effect=_("A new posting undoes this one. Both stay in the ledger."),
        changes=changes,
        total=sum(change.change for change in changes),
    )
