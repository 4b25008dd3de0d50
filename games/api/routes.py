"""The API's routes and their OpenAPI description."""

from functools import cache
from typing import Any, NoReturn

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.operation import Operation
from ninja.renderers import JSONRenderer

from accounts.own_site.models import SiteSettings
from games import registry
from games.api import access
from games.refusals import Refusal

ROOT = "api/v1/"
RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def on_exception(self, request: HttpRequest, exc: Any) -> NoReturn:
        """`entry.dispatch` answers them all."""
        if isinstance(exc, ValidationError):
            raise Refusal("bad_message", " ".join(map(_in_words, exc.errors)))
        raise exc


class Readable(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


def _in_words(error: dict[str, Any]) -> str:
    """Pydantic's messages are English only. A parameter is a whole number, a flag or one of some words."""
    if error["type"] in ("greater_than_equal", "less_than_equal"):
        least = error["type"] == "greater_than_equal"
        words = (
            _("%(name)s must be %(bound)s or more.") if least else _("%(name)s must be %(bound)s or less.")
        )
    elif error["type"].startswith("int_"):
        words = _("%(name)s must be a whole number.")
    else:
        words = _("%(name)s must be one of these: %(bound)s.")
    bound = str(next(iter(error.get("ctx", {}).values()), "true, false"))
    return words % {"name": error["loc"][-1], "bound": bound.replace("' or '", "', '")}


api = Api(
    version="1",
    description="Read the site, open tables and enter events. Hands are played at /ws/tables/{code}/.",
    auth=access.Token(),
    renderer=Readable(),
    openapi_url=None,
    docs_url=None,  # Its page takes scripts from another host.
)
for module in registry.modules("api"):
    api.add_router("", module.router)


@cache
def _description() -> dict[str, Any]:
    described = api.get_openapi_schema(path_prefix=ROOT)
    for methods in described["paths"].values():
        for operation in methods.values():
            operation["responses"][429]["headers"] = {"Retry-After": RETRY_AFTER}
    return described


@require_safe
def description(request: HttpRequest) -> HttpResponse:
    """It needs no token."""
    info = _description()["info"] | {"title": SiteSettings.of(request).short_name}
    return JsonResponse({**_description(), "info": info}, json_dumps_params=Readable.json_dumps_params)


urlpatterns = [path(f"{ROOT}openapi.json", description), path(ROOT, api.urls)]
