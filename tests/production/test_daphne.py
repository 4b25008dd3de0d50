"""The `daphne` command lets go of every connection, whatever fails, and keeps its own options."""

import json
import sys
import urllib.error
import urllib.request

import pytest

from harness.client import open_socket
from harness.processes import Process
from harness.server import Site, is_listening, wait_for
from harness.stack import status_of


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("daphne")).prepare()
    command = [sys.executable, "-m", "daphne", "-v", "0", "-p", site.port, "--root-path", "/cards"]
    command += ["--application-close-timeout", "2", "tests.production.faulty_asgi:application"]
    with Process(command, site.folder / "server.log", lambda: is_listening(site.port), env=site.environment):
        yield site


def held(site):
    return json.load(urllib.request.urlopen(f"{site.url}/held"))


async def test_closed_sockets_and_malformed_handshakes_are_forgotten(site):
    [[user]] = site.call("harness.seeding.open_tables", [(1, 1)]).values()
    for _ in range(10):
        async with open_socket(site.url, "/cards/ws/lobby/", f"sessionid={user['session']}") as socket:
            await socket.recv()
    with pytest.raises(urllib.error.HTTPError, match="400"):
        urllib.request.urlopen(urllib.request.Request(site.url, headers={"Upgrade": "websocket"}))
    wait_for(lambda: held(site)["connections"] == 1, 15)


def test_an_answer_that_fails_halfway_is_reset_and_daphne_goes_on_cleaning_up(site):
    for _ in range(2):
        with pytest.raises(ConnectionResetError):
            urllib.request.urlopen(f"{site.url}/fault/halfway").read()
    wait_for(lambda: held(site)["connections"] == 1, 15)


def test_an_application_that_fails_is_answered_for_and_logged(site):
    assert status_of(f"{site.url}/fault/application") == 500
    assert "Exception inside application: a planted fault" in site.log()
    wait_for(lambda: held(site)["connections"] == 1, 15)


def test_an_application_that_outlives_its_client_is_cancelled(site):
    with pytest.raises(TimeoutError):
        urllib.request.urlopen(f"{site.url}/fault/endless", timeout=0.5)
    wait_for(lambda: "took too long" in site.log() and held(site)["connections"] == 1, 15)


def test_the_operators_root_path_still_starts_each_link(site):
    assert (
        b'href="/cards/accounts/signup/' in urllib.request.urlopen(f"{site.url}/cards/accounts/login/").read()
    )
