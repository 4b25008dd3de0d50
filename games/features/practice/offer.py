from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.practice import lesson_progress
from games.pages import viewer
from games.pages.offers import Offer


def first_lesson(request: HttpRequest, user: User) -> Offer | None:
    if viewer.of(request).has_played or lesson_progress.FIRST in lesson_progress.done_by(request):
        return None
    title, line = _("New? Learn in 3 minutes"), _("One hand, with a guide at your side.")
    return Offer("lesson", title, line, reverse("first_lesson"), _("Learn"), art="lesson")
