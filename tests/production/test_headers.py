"""No header that a client sends steers a link or a limit, directly or through the proxy of deploy/."""

import http.client
import itertools
import ssl
import urllib.parse
from contextlib import ExitStack, closing

import pytest
import websockets

from harness.client import open_socket
from harness.proxy import Caddy
from harness.server import Site, wait_for

ROOT_PATHS = ["Daphne-Root-Path", "DAPHNE-ROOT-PATH", "daphne_root_path"]
PLACES = [*ROOT_PATHS, "X-Forwarded-Host", "X_Forwarded_Host", "X-Forwarded-Prefix", "Script-Name"]
ADDRESSES = ["X-Forwarded-For", "X_Forwarded_For", "X-Real-IP", "Remote-Addr", "CF-Connecting-IP"]


class Entrance:
    """Follows no redirect, so it never leaves this server."""

    def __init__(self, site, url, tls=None):
        self.site, self.url, self.tls = site, url, tls

    def ask(self, path, headers, body=None):
        host = urllib.parse.urlsplit(self.url).netloc
        connection = (
            http.client.HTTPSConnection(host, context=self.tls)
            if self.tls
            else http.client.HTTPConnection(host)
        )
        with closing(connection):
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, f"{response.headers}{response.read().decode()}"

    def answers(self):
        try:
            return self.ask("/healthz", {})
        except OSError:
            return False


@pytest.fixture(scope="module", params=["directly", "through Caddy"])
def entrance(request, tmp_path_factory):
    folder, proxied = tmp_path_factory.mktemp("headers"), request.param != "directly"
    settings = {
        "DJANGO_SETTINGS_MODULE": "tests.production.strict_settings",
        "TIENLEN_BEHIND_PROXY": "on" if proxied else "off",
    }
    with ExitStack() as running:
        site = running.enter_context(Site(folder, **settings))
        found = Entrance(site, site.url)
        if proxied:
            caddy = running.enter_context(Caddy(folder, site.port))
            found = Entrance(site, caddy.url, ssl.create_default_context(cafile=caddy.root_certificate))
            wait_for(found.answers)
        yield found


@pytest.fixture(scope="module")
def cookie(entrance):
    [[user]] = entrance.site.call("harness.seeding.open_tables", [(1, 1)]).values()
    return f"sessionid={user['session']}"


@pytest.mark.parametrize(
    ("name", "value"), list(itertools.product(PLACES, ["https://other.invalid", "other.invalid"]))
)
def test_no_header_steers_a_link(entrance, name, value):
    headers = {name: value, "Forwarded": "host=other.invalid"}
    for path, expected in (("/accounts/login/", 200), ("/history/", 302)):
        status, answer = entrance.ask(path, headers)
        assert (status, "other.invalid" in answer) == (expected, False)


@pytest.mark.parametrize("name", ROOT_PATHS)
async def test_no_header_gives_a_page_or_a_socket_a_second_path(entrance, cookie, name):
    assert entrance.ask("/x/healthz", {name: "/x"})[0] == 404
    options = {"headers": {name: "/x"}, "ssl": entrance.tls}
    async with open_socket(entrance.url, "/ws/lobby/", cookie, **options) as socket:
        assert "lobby" in await socket.recv()
    with pytest.raises(websockets.InvalidStatus):
        await open_socket(entrance.url, "/x/ws/lobby/", cookie, **options)


def test_a_client_cannot_choose_the_address_that_limits_count(entrance):
    token = "a" * 32
    form = {
        "Cookie": f"csrftoken={token}",
        "Origin": entrance.url,
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def sign_up(headers):
        return entrance.ask("/accounts/signup/", form | headers, f"csrfmiddlewaretoken={token}")[0]

    assert [sign_up({}) for _ in range(3)] == [200, 200, 429]
    claims = [{name: "192.0.2.1"} for name in ADDRESSES]
    claims += [{"Forwarded": "for=192.0.2.1"}, {"Connection": "X-Forwarded-For", **claims[0]}]
    assert {sign_up(claim) for claim in claims} == {429}


def test_a_download_states_its_length_or_fails_outright(entrance, cookie):
    status, answer = entrance.ask("/my-data/history.csv", {"Cookie": cookie})
    assert (status, "content-length" in answer.lower()) == (200, True)
    entrance.site.sql("ALTER TABLE games_player RENAME TO away")
    try:
        assert entrance.ask("/my-data/history.csv", {"Cookie": cookie})[0] == 500
    finally:
        entrance.site.sql("ALTER TABLE away RENAME TO games_player")
