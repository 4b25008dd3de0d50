"""A refusal, as a page's script reads it."""

from http import HTTPStatus

from django.http import JsonResponse

from games.refusals import Refusal


def refused(refusal: Refusal, status: HTTPStatus) -> JsonResponse:
    return JsonResponse({"error": refusal.code, "message": refusal.message}, status=status)
