from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.ladder import ladder_progress
from games.pages.offers import Offer
from games.play import rungs


def current_rung(request: HttpRequest, user: User) -> Offer:
    progress = ladder_progress.of(user.pk)
    rung = progress.current
    if rung.table:
        line = _("Your match is waiting where you left it.")
    elif progress.is_at_top:
        line = _("You have won every rung.")
    else:
        line = (
            _("Rung %(number)s of %(top)s") % {"number": rung.number, "top": rungs.TOP} + f" · {rung.title}"
        )
    action = _("Go on") if rung.table else _("Try it")
    faces = [f"bot-{opponent.key}" for opponent in rung.opponents]
    return Offer("rung", _("The ladder"), line, reverse("ladder"), action, faces=faces)
