"""A player's hands."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from games.models import Hand, Player


@login_required
def history(request: HttpRequest, username: str = "") -> HttpResponse:
    played = Player.objects.filter(user=request.user.pk, chips__isnull=False).order_by("-id")[:50]
    return render(request, "history/history.html", {"played": played})


def record(request: HttpRequest, hand_id: str) -> HttpResponse:
    hand = get_object_or_404(Hand.objects.finished(), pk=hand_id)
    if hand.private:
        get_object_or_404(hand.players, user=request.user.pk or 0)
    return JsonResponse(hand.record())
