"""Choosing an avatar."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect

from accounts.avatars import AVATARS
from accounts.models import User
from accounts.post_only import post_only
from games.pages.buttons import button_action
from games.plumbing import database
from games.store import seats


@post_only
@button_action
def choose(request: HttpRequest, user: User) -> HttpResponse:
    avatar = request.POST.get("avatar")
    if avatar not in ("", *AVATARS):
        return HttpResponseBadRequest()
    with database.writing():
        User.objects.filter(pk=user.pk, closed_at=None).update(avatar=avatar)
        seats.refresh_player(user.pk)
    return redirect("me")
