"""Gzip for pages."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressPages(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Django gzips each chunk of an async stream on its own, and some clients read only the first.
        return response if response.streaming else super().process_response(request, response)
