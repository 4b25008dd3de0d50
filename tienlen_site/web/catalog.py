"""The scripts' translations. Every page waits for them, so they are made once and mostly answered by 304."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

_make = JavaScriptCatalog.as_view(packages=["games"])
_scripts: dict[str | None, bytes] = {}  # by language


@require_safe
@cache_control(no_cache=True)
@conditional_page
def catalog(request: HttpRequest) -> HttpResponse:
    if (language := get_language()) not in _scripts:
        _scripts[language] = b"".join(_make(request))
    return HttpResponse(_scripts[language], content_type='text/javascript; charset="utf-8"')
