"""An address that a sentence or a chat app has added punctuation to, as in `/tables/K7QX2M/).`"""

from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from accounts.models import User
from accounts.texts import is_stray

KEY_ENDINGS = "-_"  # A reset link's key may end in one.
# The parameters of shared links that are never free text, so that punctuation after one is not part of it.
PLAIN_PARAMETERS = {"step", "seat", "page", "period", "all", "lang"}


class StrayPunctuation(MiddlewareMixin):
    """Comes before `CommonMiddleware`, which would add its slash after the punctuation."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A program builds its addresses itself, and is told when one is wrong.
        if request.method not in ("GET", "HEAD") or request.path_info.startswith("/api/"):
            return None
        given = request.path_info, request.META.get("QUERY_STRING", "")
        path, query = _meant_path(given[0]), _meant_query(given[1])
        if (path, query) == given or not is_valid_path(path):
            return None
        address = escape_uri_path(request.path.removesuffix(request.path_info) + path)
        return HttpResponseRedirect(f"{address}?{query}" if query else address)


def _trimmed(text: str, keep: str = "") -> str:
    end = len(text)
    while end and is_stray(text[end - 1]) and text[end - 1] not in keep:
        end -= 1
    return text[:end]


def _meant_path(path: str) -> str:
    """The path as it came, unless it leads to a page without its punctuation."""
    folder, _, tail = path.rpartition("/")
    # After a page's own slash anything may follow, such as a comma and the sentence's next word.
    is_added = tail and is_stray(tail[0]) and (folder or not _trimmed(tail))
    if is_added and is_valid_path(f"{folder}/") and not is_valid_path(path):
        return f"{folder}/"
    folder, _, last = path.removesuffix("/").rpartition("/")
    name = _trimmed(last, KEY_ENDINGS)
    if name in ("", last) or (last.endswith(".") and _is_a_profile(f"{folder}/{last}/")):
        return path
    return next((meant for meant in (f"{folder}/{name}", f"{folder}/{name}/") if is_valid_path(meant)), path)


def _is_a_profile(path: str) -> bool:
    """A player's name may end in a full stop."""
    match = is_valid_path(path)
    return bool(match and match.url_name == "profile" and User.objects.by_name(match.kwargs["username"]))


def _meant_query(query: str) -> str:
    others, separator, last = query.rpartition("&")
    last = unquote(last)
    meant = _trimmed(last, "=")
    if meant == last or meant.partition("=")[0] not in PLAIN_PARAMETERS:
        return query
    return others + separator + quote(meant, safe="=")
