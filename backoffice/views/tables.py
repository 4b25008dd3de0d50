from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from backoffice.deeds import tables
from backoffice.forms import NewTableForm, TermsForm
from backoffice.models import Action
from backoffice.public import public_hands, public_tables
from backoffice.views.asking import ask, bound


def open_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(bound(request))
    return ask(
        request,
        Action.OPEN_TABLE,
        lambda order: tables.open_table(order, **form.terms()),
        form,
        effect=_("A standing table stays in the lobby when it is empty, until staff close it."),
    )


def change_table(request: HttpRequest, pk: int) -> HttpResponse:
    table = get_object_or_404(public_tables(), pk=pk)
    terms = {"stake": table.stake, "size": table.size, "turn_seconds": table.turn_seconds}
    form = TermsForm(bound(request), initial=terms)
    return ask(
        request,
        Action.CHANGE_TABLE,
        lambda order: tables.change_table(order, table, **form.terms()),
        form,
        public_reason=True,
        subject=table,
        effect=_("Only between hands. Everyone at the table must get ready again."),
    )


def remove_player(request: HttpRequest, pk: int, user_id: int) -> HttpResponse:
    table, player = get_object_or_404(public_tables(), pk=pk), get_object_or_404(User, pk=user_id)
    return ask(
        request,
        Action.REMOVE_PLAYER,
        lambda order: tables.remove_player(order, table, player),
        public_reason=True,
        subject=player,
        effect=_("In a hand, their turns time out and it settles as usual. Void it first to spare them."),
    )


def close_table(request: HttpRequest, pk: int) -> HttpResponse:
    table = get_object_or_404(public_tables(), pk=pk)
    return ask(
        request,
        Action.CLOSE_TABLE,
        lambda order: tables.close_table(order, table),
        public_reason=True,
        subject=table,
        effect=_("The table closes now, or after the hand in play has settled."),
    )


def void_hand(request: HttpRequest, pk: str) -> HttpResponse:
    hand = get_object_or_404(public_hands(), pk=pk)
    table = public_tables().get(pk=hand.table_id)
    return ask(
        request,
        Action.VOID_HAND,
        lambda order: tables.void_hand(order, table, hand.pk),
        public_reason=True,
        subject=table,
        effect=_("The hand ends now with no winner, and every wager goes back. This cannot be undone."),
    )


def start_maintenance(request: HttpRequest) -> HttpResponse:
    return ask(
        request,
        Action.START_MAINTENANCE,
        lambda order: tables.set_maintenance(order, True),
        public_reason=True,
        effect=_(
            "No new hand is dealt, and hands in play go on to the end. The reason is shown on every page."
        ),
    )


def end_maintenance(request: HttpRequest) -> HttpResponse:
    return ask(
        request,
        Action.END_MAINTENANCE,
        lambda order: tables.set_maintenance(order, False),
        effect=_("Tables whose players are ready deal again."),
    )
