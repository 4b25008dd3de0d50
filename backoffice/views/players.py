from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.actions import players
from backoffice.forms import RolesForm
from backoffice.models import Action
from backoffice.views.action_page import action_page, posted
from games.models import ChatReport

EFFECTS = {
    Action.SUSPEND: _(
        "They can sign in but cannot play. They leave their table now; a hand in play still settles."
    ),
    Action.BAN: _("They are signed out everywhere and cannot sign in. A hand in play still settles."),
    Action.MUTE: _("They can play but cannot chat."),
}


def sanction(request: HttpRequest, pk: int, action: Action) -> HttpResponse:
    player = get_object_or_404(User, pk=pk)
    return action_page(
        request,
        action,
        lambda asked: players.sanction(asked, player, action),
        public_reason=action in (Action.SUSPEND, Action.BAN),
        subject=player,
        effect=EFFECTS.get(action),
    )


def resolve_report(request: HttpRequest, pk: int, action: Action) -> HttpResponse:
    report = get_object_or_404(ChatReport.objects.select_related("message__user"), pk=pk)
    return action_page(
        request,
        action,
        lambda asked: players.resolve_report(asked, report, mute=action == Action.UPHOLD_REPORT),
        subject=report.message.user,
        effect=f"“{report.message.text or report.message.phrase}”",
    )


def set_roles(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(User, pk=pk)
    form = RolesForm(posted(request), initial={"roles": [group.name for group in player.groups.all()]})
    return action_page(
        request,
        Action.SET_ROLES,
        lambda asked: players.set_roles(asked, player, form.cleaned_data["roles"]),
        form,
        subject=player,
        effect=_("Support reads. A moderator also manages tables and players. A cashier also moves chips."),
    )
