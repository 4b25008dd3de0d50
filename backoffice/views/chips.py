from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from backoffice import roles
from backoffice.actions import chips, reversals
from backoffice.actions.log import StaffRequest
from backoffice.forms import ChipsForm
from backoffice.models import Action, StaffAction
from backoffice.views.action_page import action_page, posted
from games.refusals import Refusal
from ledger.models import Posting


def move_chips(request: HttpRequest, action: Action) -> HttpResponse:
    actor = roles.require(request.user, roles.CHIPS)
    form = ChipsForm(actor, posted(request), initial={"players": request.GET.get("player")})
    return chips_page(request, action, form)


def chips_page(request: HttpRequest, action: Action, form: ChipsForm) -> HttpResponse:
    """Chips move only when the form comes back confirming the very players and amount that it previewed."""
    changes: list[chips.Change] = []
    confirmation, is_meant = "", True
    if form.is_valid():
        players, amount = form.cleaned_data["players"], form.cleaned_data["amount"]
        signed = amount if action == Action.GRANT else -amount
        changes = chips.preview({player.wallet.pk: signed for player in players})
        confirmation = chips.fingerprint((signed, [player.pk for player in players]))
        if signed * len(players) >= chips.LARGE_GRANT:
            is_meant = form.ask_again(signed * len(players))

    def perform(asked: StaffRequest) -> StaffAction | None:
        if request.POST.get("confirm") == confirmation:
            if not is_meant:
                raise Refusal("unconfirmed", _("Nothing has moved. Type the grant's total to confirm it."))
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
    plan = reversals.plan(roles.require(request.user, roles.CHIPS), posting)
    return action_page(
        request,
        Action.REVERSE,
        lambda asked: reversals.reverse(asked, posting, request.POST.get("confirm")),
        public_reason=True,
        subject=posting,
        effect=_("A new posting undoes this one. Both stay in the ledger."),
        impossible=plan.refusal,
        changes=plan.changes,
        left_out=plan.left_out,
        total=sum(change.change for change in plan.changes),
        confirmation=plan.confirmation,
    )
