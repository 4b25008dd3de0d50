"""Static files straight from the apps' folders, compressed once, so that there is no build step.

ServeStatic and WhiteNoise compress only what `collectstatic` has prepared. Without that step, ServeStatic
sent the site's scripts and styles as 176 KB where gzip here sent 68 KB, for about the same processor time.
"""

import gzip
import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.cache import get_conditional_response
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from tienlen_site.web import linking

mimetypes.add_type("font/woff2", ".woff2")  # Python knows it only from the system's list, if there is one.
# Windows' registry may call these plain text, and browsers would then refuse them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

TEXTS = {".css", ".js", ".json", ".svg", ".txt"}


class StaticFiles(MiddlewareMixin):
    """Answers before the middleware that pages need, so that a file never costs a database connection."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        name = request.path_info.removeprefix(settings.STATIC_URL)
        return None if name == request.path_info else static_file(request, name)


def _read(path: Path) -> tuple[bytes, str]:
    """The content and its ETag. Libraries' files are sent as they are, with their licence comments."""
    if path.suffix in (".css", ".js") and path.is_relative_to(linking.ROOT):
        return _linked(linking.versions(path.relative_to(linking.ROOT).as_posix()))
    return _plain(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _linked(files: tuple[linking.Version, ...]) -> tuple[bytes, str]:
    return _tagged(linking.link(files))


@lru_cache(maxsize=256)
def _plain(path: Path, modified: int) -> tuple[bytes, str]:
    return _tagged(path.read_bytes())


def _tagged(content: bytes) -> tuple[bytes, str]:
    return content, f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'


@lru_cache(maxsize=512)
def _packed(content: bytes, encoding: str) -> bytes:
    return bytes(brotli.compress(content)) if encoding == "br" else gzip.compress(content)


@require_safe
def static_file(request: HttpRequest, name: str) -> HttpResponse:
    try:
        found = finders.find(name)
    except (SuspiciousFileOperation, ValueError, OSError):
        found = None
    if not found or not (path := Path(found)).is_file():
        return HttpResponseNotFound("No such file.\n", content_type="text/plain")
    content, etag = _read(path.resolve())
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    # Names carry no hash, so browsers must ask again: old scripts never meet a new page.
    headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    accepted = request.headers.get("Accept-Encoding", "")
    # Browsers take Brotli, a seventh smaller, only over HTTPS or from their own machine.
    encoding = next((one for one in ("br", "gzip") if one in accepted and path.suffix in TEXTS), None)
    if encoding and len(compressed := _packed(content, encoding)) < len(content):
        content, headers["Content-Encoding"] = compressed, encoding
    headers["Content-Length"] = str(len(content))
    charset = "; charset=utf-8" if kind.startswith("text/") else ""
    response = HttpResponse(content, content_type=kind + charset, headers=headers)
    return get_conditional_response(request, etag=etag, response=response) or response
