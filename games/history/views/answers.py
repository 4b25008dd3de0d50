"""A refusal about a hand, as an HTTP answer."""

from http import HTTPStatus

from django.http import JsonResponse

from games.refusals import Refusal

STATUSES = {
    "no_such_hand": HTTPStatus.NOT_FOUND,
    "bad_message": HTTPStatus.BAD_REQUEST,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(refusal.code, HTTPStatus.FORBIDDEN)


def as_json(refusal: Refusal) -> JsonResponse:
    return JsonResponse({"error": refusal.code, "message": refusal.message}, status=status_of(refusal))
