"""The table on which a finished hand is played on, and the answer to each move."""

from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import rules
from games.features.history import advice, hand_access
from games.features.practice.play_on import LEVEL, Continuation
from games.features.practice.practice_states import state_of
from games.features.practice.views.move_responses import answers_moves, seating_of
from games.models import Hand
from games.pages import scorings
from games.pages.hand_refusals import as_page
from games.refusals import Refusal


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0, required=False)


def _continuation(request: HttpRequest, hand: Hand) -> Continuation:
    form = StepForm(request.GET)
    if not form.is_valid():
        raise Refusal("bad_message", _("This hand has no such step."))
    own, step = hand.player_for(request.user.pk), form.cleaned_data["step"] or 0
    return Continuation(rules.Record.from_json(hand.record()), step, own.seat if own else None)


def _states(request: HttpRequest, game: Continuation) -> list[dict[str, Any]]:
    seating = seating_of(request, game.you, LEVEL)
    return [state_of(seating, moment) for moment in game.moments]


@require_safe
@never_cache
def play_on_page(request: HttpRequest, hand_id: str) -> HttpResponse:
    try:
        game = _continuation(request, hand_access.open_hand(hand_id, request.user))
    except Refusal as refusal:
        return as_page(request, refusal)
    place = {"step": game.position.step}
    page = {
        "start": {"states": _states(request, game)},
        "judge": reverse("play_on_move", args=[hand_id], query=place),
        "back": reverse("hand", args=[hand_id], query=place),
        "scorings": scorings.for_script(),
    }
    return render(request, "practice/play_on.html", page)


@answers_moves
def move(request: HttpRequest, hand_id: str) -> dict[str, Any]:
    hand = hand_access.open_hand(hand_id, request.user)
    game = _continuation(request, hand)
    try:
        game.resume(msgspec.json.decode(request.POST.get("actions", "[]"), type=list[tuple[int, str]]))
    except msgspec.DecodeError:
        raise Refusal("bad_message") from None
    if "move" in request.POST:
        game.move(request.POST.get("move", ""))
    game.run_bots()
    answer = {"states": _states(request, game), "actions": game.actions, "hint": None}
    if game.position.over or request.POST.get("hint") == "off":
        return answer
    try:
        return answer | {"hint": advice.best_move(request, hand, game.record, game.you)}
    except Refusal as refusal:  # The move stands without it.
        return answer | {"no_hint": refusal.message}
