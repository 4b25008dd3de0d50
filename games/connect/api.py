"""A site's address, and what is asked of its JSON API."""

import http.client
import json
import re
import urllib.error
import urllib.request
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from games.connect.failure import Failure, Unreachable
from games.connect.proxies import proxy_for

ANSWER_SECONDS = 20


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would take the token along to any host."""

    def redirect_request(self, *request: Any, **options: Any) -> None:
        return None


def code_in(link: str, kind: str = "tables") -> str | None:
    """From a table's link, or an event's."""
    found = re.search(rf"/{kind}/([A-Za-z0-9]+)(?:[/?#]|$)", link)
    return found[1].upper() if found else None


class Site:
    def __init__(self, address: str, token: str) -> None:
        try:
            parts = urlsplit(address)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address or "@" in parts.netloc:
            raise Failure(f"{address!r} is not a site's address, such as https://tienlen.example.")
        self.url = f"{parts.scheme}://{parts.netloc}"
        if not re.fullmatch(r"tl_\w+", token, re.ASCII):
            raise Failure(f"That is not a token: one starts with tl_. Make it at {self.url}/accounts/tokens/")
        self.headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        self.proxy = proxy_for(parts)
        proxies = urllib.request.ProxyHandler({parts.scheme: self.proxy} if self.proxy else {})
        self._opener = urllib.request.build_opener(_NoRedirects, proxies)

    def socket_url(self, code: str) -> str:
        return f"ws{self.url.removeprefix('http')}/ws/tables/{code}/"

    def bad_token(self) -> Failure:
        return Failure(f"The token is wrong, or has been revoked. Make one at {self.url}/accounts/tokens/")

    def me(self) -> dict[str, Any]:
        return self._ask("me")

    def open_table(self, fields: Mapping[str, object]) -> str:
        return str(self._ask("tables", fields)["code"])

    def share(self, hand_id: str) -> None:
        self._ask(f"hands/{hand_id}/share", {})

    def event(self, code: str, action: str = "") -> dict[str, Any]:
        """As it stands, after `join` or `withdraw` if that is given."""
        return self._ask(f"events/{code}/{action}", {}) if action else self._ask(f"events/{code}")

    def _ask(self, path: str, body: Mapping[str, object] | None = None) -> dict[str, Any]:
        data = None if body is None else json.dumps(body).encode()
        headers = self.headers | {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers)
        try:
            with self._opener.open(request, timeout=ANSWER_SECONDS) as response:
                answer = _object_in(response.read())
        except urllib.error.HTTPError as error:
            with error:
                raise self._refused(error) from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            way = " through the proxy" if self.proxy else ""
            raise Unreachable(f"Cannot reach {self.url}{way}: {getattr(error, 'reason', error)}.") from None
        if not answer:
            raise Failure(f"{self.url} does not answer as a Tiến Lên site does.")
        return answer

    def _refused(self, error: urllib.error.HTTPError) -> Failure:
        if error.code == HTTPStatus.UNAUTHORIZED:
            return self.bad_token()
        if target := error.headers.get("Location"):
            return Failure(f"{self.url} redirects to {target}. Give the site's own address.")
        passing = error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR
        kind = Unreachable if passing else Failure
        if message := _object_in(error.read()).get("message"):
            return kind(f"The site refused: {message}")
        return kind(f"{error.url} answers with HTTP {error.code}. Is it a Tiến Lên site, and is it up?")


def _object_in(body: bytes) -> dict[str, Any]:
    try:
        found = json.loads(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
