"""The one view behind `/api/`.

It loads the routes at the first request: django-ninja and pydantic would cost every worker, and every site
without programs, 10 MB and a slower start. It also gives Django's own errors the API's shape.
"""

import logging
from http import HTTPStatus

import django.db
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.api import errors
from games.refusals import Refusal

log = logging.getLogger(__name__)

PREFIX = "/api/"


@csrf_exempt  # No cookie counts here.
@never_cache
def dispatch(request: HttpRequest) -> HttpResponseBase:
    try:
        return _route(request)
    except Refusal as refusal:
        return errors.answer(refusal)
    except Http404:
        message = _("The API has nothing at this address. /api/v1/openapi.json lists what it has.")
        return errors.answer(Refusal("no_such_route", message))
    except SuspiciousOperation as error:
        return bad_request(request, error)
    except (django.db.OperationalError, django.db.InterfaceError):
        log.exception("The database did not answer the API")
        return errors.answer(Refusal("unavailable"))
    except Exception:
        log.exception("The API failed at %s", request.path)
        return errors.answer(Refusal("server_error", Refusal("unavailable").message))


def _route(request: HttpRequest) -> HttpResponseBase:
    match = resolve(request.path_info.removesuffix("/"), "games.api.routes")
    response: HttpResponseBase = match.func(request, **match.kwargs)
    if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
        return response
    allowed, message = response["Allow"], _("This address takes only %(methods)s.")
    response = errors.answer(Refusal("wrong_method", message, methods=allowed))
    response["Allow"] = allowed
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's handler for 400, since an unknown host is refused before any view."""
    if not request.path_info.startswith(PREFIX):
        return defaults.bad_request(request, exception)
    message = _("The request names a host that is not this site's, or has too many parameters.")
    return errors.answer(Refusal("bad_message", message))
