"""The checks that go to the site's address, as a player's browser would."""

import http.client
import logging
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import reverse
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from games.models import Pulse
from games.plumbing import pulses
from tienlen_site.operations.doctor.findings import FAILED, OK, SECONDS, SKIPPED, Finding, quoted
from tienlen_site.web import probes
from tienlen_site.web.public_address import DEFAULT_PORTS

DAY = 24 * 3600
STARTING_SECONDS = 3  # A site that has just started needs a moment for its first pulse and tick.
UNREACHED = Finding(SKIPPED, "The address must reach the site first.")
FALSE_CLIENT = "192.0.2.1"  # It is reserved for examples, so no real visitor has it.
NO_ANSWER = (OSError, http.client.HTTPException)


class Answer(NamedTuple):
    status: int
    headers: Message
    text: str


def check(url: str, local: str | None) -> Iterator[tuple[str, Finding]]:
    """`local` is where `serve` itself answers, if it does."""
    tls, certificate = _certificate(url)
    try:
        health = _health(url, tls)
        address = _address(url, tls, health, local)
    except NO_ANSWER as error:
        health, address = None, _no_answer(url, error, local)
    yield "address", address
    yield "certificate", certificate
    yield "sockets", _sockets(url, tls) if health and _is_this_site(health) else UNREACHED
    yield "visitors", _visitors(health) if health and _is_this_site(health) else UNREACHED
    yield "clock", _clock(health) if health and _is_this_site(health) else UNREACHED


def answers(url: str) -> bool:
    with suppress(*NO_ANSWER):
        return _get(url, "/livez", None).status == HTTPStatus.OK
    return False


def _get(url: str, path: str, tls: ssl.SSLContext | None) -> Answer:
    """It follows no redirect, so it asks nobody but `url`."""
    host = urlsplit(url).netloc
    connection = (
        http.client.HTTPSConnection(host, timeout=SECONDS, context=tls)
        if tls
        else http.client.HTTPConnection(host, timeout=SECONDS)
    )
    with closing(connection):
        connection.request(
            "GET", path, headers={"User-Agent": "tienlen-doctor", "X-Forwarded-For": FALSE_CLIENT}
        )
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read1(1000).decode(errors="replace"))


def _health(url: str, tls: ssl.SSLContext | None) -> Answer:
    give_up = time.monotonic() + STARTING_SECONDS
    while True:
        health = _get(url, "/healthz", tls)
        is_starting = probes.PROCESS in health.headers and health.status != HTTPStatus.OK
        if not is_starting or time.monotonic() > give_up:
            return health
        time.sleep(0.5)


def _is_this_site(health: Answer) -> bool:
    """A restored copy knows the old machine's processes too, but has no fresh pulse from a healthy one."""
    since = time.time() - pulses.GONE_SECONDS if health.status == HTTPStatus.OK else 0
    if health.headers.get(probes.PROCESS) is None:
        return False
    return Pulse.objects.filter(name=health.headers[probes.PROCESS], at__gte=since).exists()


def _no_answer(url: str, error: Exception, local: str | None) -> Finding:
    if isinstance(error, socket.gaierror):
        advice = "Check the name's spelling, and its DNS record or its tunnel."
    elif local and local != url:
        advice = f"The site runs at {local}: check the proxy or tunnel, the DNS record and the firewall."
    else:
        advice = "Start the site, and its proxy if it has one."
    return Finding(FAILED, f"{url} does not answer: {quoted(error)}. {advice}")


def _address(url: str, tls: ssl.SSLContext | None, health: Answer, local: str | None) -> Finding:
    if probes.PROCESS not in health.headers:
        advice = f"Point its proxy or tunnel at {local}" if local else "Check that the site is running"
        return Finding(
            FAILED,
            f"{url} answers {health.status}, but not from Tiến Lên. {advice}, and check the DNS record.",
        )
    if not _is_this_site(health):
        return Finding(
            FAILED,
            f"{url} reaches another Tiến Lên site. Check the DNS record and the proxy's port, "
            "or run doctor with that site's TIENLEN_DATA and DATABASE_URL.",
        )
    advice = (
        f"Start it with `serve --url {url}`. Separate processes need the name in TIENLEN_ALLOWED_HOSTS, "
        "TIENLEN_BEHIND_PROXY=on, and a proxy that passes Host on and sends X-Forwarded-Proto."
    )
    if (seen := health.headers.get(probes.ADDRESS)) != url:
        return Finding(FAILED, f"The site takes {url} for {quoted(seen)}, so it refuses forms. {advice}")
    # Unlike a probe, this is refused for a wrong host or scheme. Unlike a page, it stores nothing.
    if (status := _get(url, reverse("javascript_catalog"), tls).status) != HTTPStatus.OK:
        return Finding(FAILED, f"{url} reaches this site, but its pages answer {status}. {advice}")
    return Finding(OK, f"{url} reaches this site.")


def _certificate(url: str) -> tuple[ssl.SSLContext | None, Finding]:
    """Also returns how the other checks connect. They send no secret, so a bad certificate will do."""
    parts = urlsplit(url)
    if parts.scheme != "https":
        return None, Finding(SKIPPED, "This is plain HTTP, which is for a network that you trust.")
    tls, server = ssl.create_default_context(), (parts.hostname, parts.port or DEFAULT_PORTS["https"])
    advice = "The proxy's log says why it has no good one. Caddy needs ports 80 and 443 open to get it."
    try:
        with (
            socket.create_connection(server, SECONDS) as line,
            tls.wrap_socket(line, server_hostname=parts.hostname) as secured,
        ):
            certificate = secured.getpeercert() or {}
    except ssl.SSLError as error:
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        reason = getattr(error, "verify_message", None) or error.reason or error
        return tls, Finding(FAILED, f"Browsers will refuse it: {quoted(reason)}. {advice}")
    except OSError:
        return tls, UNREACHED
    start, end = (ssl.cert_time_to_seconds(str(certificate[name])) for name in ("notBefore", "notAfter"))
    return tls, expiry(start, end)


def expiry(start: float, end: float) -> Finding:
    """Proxies renew with a third of a certificate's life left, and some certificates live only for hours."""
    until = f"{datetime.fromtimestamp(end, UTC):%Y-%m-%d %H:%M} UTC"
    if end - time.time() < min((end - start) / 6, 14 * DAY):
        return Finding(FAILED, f"It expires at {until}, and has not been renewed. See the proxy's log.")
    return Finding(OK, f"It is trusted, and good until {until}.")


def _sockets(url: str, tls: ssl.SSLContext | None) -> Finding:
    address = f"ws{url.removeprefix('http')}/{probes.SOCKET_PATH}"
    # The library logs a traceback if a refusal's page is still arriving when it hangs up.
    logging.getLogger("websockets.client").setLevel(logging.CRITICAL)
    try:
        with connect(
            address, ssl=tls, origin=Origin(url), proxy=None, open_timeout=SECONDS, close_timeout=1
        ) as line:
            said = line.recv(SECONDS)
    except InvalidStatus as error:
        reason = f"the upgrade was answered with {error.response.status_code}"
    except (OSError, WebSocketException) as error:
        reason = quoted(error)
    else:
        if said == probes.WRONG_ORIGIN:
            advice = f"Start it with `serve --url {url}`, or have the proxy pass Host and Origin on for /ws/."
            return Finding(FAILED, f"The site refuses sockets from {url}. {advice}")
        if Pulse.objects.filter(name=quoted(said)).exists():
            return Finding(OK, "A WebSocket opens, and the site answers on it.")
        reason = "another site answered"
    advice = "The proxy must send /ws/ to this site, with the headers Upgrade and Connection."
    return Finding(FAILED, f"No WebSocket opens, so nobody can play: {reason}. {advice}")


def _visitors(health: Answer) -> Finding:
    """Each request of ours claims a false address, which a good proxy replaces or adds to."""
    if health.headers.get(probes.CLIENT) == FALSE_CLIENT:
        advice = "Have the proxy add the visitor's address to X-Forwarded-For, and let nobody go round it."
        return Finding(FAILED, f"A visitor can claim any address, and so escape the limits. {advice}")
    return Finding(OK, "A visitor cannot claim another address.")


def _clock(health: Answer) -> Finding:
    if health.status != HTTPStatus.OK:
        return Finding(FAILED, f"{quoted(health.text)}.")
    with suppress(ValueError):  # Only a proxy sends the date.
        apart = abs(parsedate_to_datetime(health.headers.get("Date", "")).timestamp() - time.time())
        if apart > pulses.STEP_SECONDS:
            return Finding(FAILED, f"This machine's time is {apart:.0f} s from the proxy's. Turn on NTP.")
    return Finding(OK, "The game's clock is ticking.")
