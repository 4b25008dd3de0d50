from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.pages.offers import Offer


def programs_token(request: HttpRequest, user: User) -> Offer | None:
    if not user.is_bot:
        return None
    title, line = _("Tokens for programs"), _("Your program signs in with one.")
    return Offer("token", title, line, reverse("account_tokens"), _("Go there"), art="bot")
