"""`serve --url` behind a real proxy, and what `doctor` makes of it."""

import os
import re

import pytest
import websockets

from harness.client import Player, open_socket, play_a_hand
from harness.proxy import LocalProxy
from harness.server import Site, free_port
from tests.production.test_headers import Entrance

PROXIES = {
    "passes Host on": [],
    "sends its own Host and nothing else": [LocalProxy.OWN_HOST, LocalProxy.NO_HEADERS],
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    port = free_port()
    with Site(tmp_path_factory.mktemp("url"), serve=["--url", f"https://localhost:{port}/"]) as site:
        site.public_port, site.public = port, f"https://localhost:{port}"
        yield site


@pytest.mark.parametrize("changes", PROXIES.values(), ids=PROXIES)
async def test_a_hand_is_played_through_a_proxy_that(served, monkeypatch, changes):
    with LocalProxy(served.folder, served.public_port, served.port, *changes) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.root_certificate))
        host, _guest = await play_a_hand(proxy.url)
        assert {cookie.name for cookie in host.cookies if cookie.secure} >= {"sessionid", "csrftoken"}
        path = f"/tables/{host.state['table']['code']}/"
        with host.http.open(proxy.url + path) as page:
            assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
            assert page.headers["Content-Security-Policy"].endswith(f" wss://localhost:{proxy.port}")
            text = page.read().decode() + Player(proxy.url).get(path)
    assert f'value="{proxy.url}{path}"' in text
    assert f'"og:image" content="{proxy.url}/static/' in text
    assert "127.0.0.1" not in text


def doctor(site, proxy, *words):
    site.environment["SSL_CERT_FILE"] = str(proxy.root_certificate) if proxy else os.devnull
    done = site.manage("doctor", *words)
    assert not done.stderr
    verdicts = {line.split()[1]: line for line in done.stdout.splitlines()}
    return done.returncode, [name for name, line in verdicts.items() if line.startswith("FAIL")], verdicts


def test_doctor_finds_the_address_by_itself_and_passes_a_good_site(served):
    with LocalProxy(served.folder, served.public_port, served.port, LocalProxy.OWN_HOST) as proxy:
        status, failed, lines = doctor(served, proxy)
    assert (status, failed) == (0, [])
    assert [line.split()[0] for line in lines.values()] == ["ok"] * 7 + ["skip"]
    assert proxy.url in lines["address"]


def test_doctor_finds_an_untrusted_certificate_and_a_proxy_that_drops_upgrades(served):
    with LocalProxy(served.folder, served.public_port, served.port, "header_up -Upgrade"):
        status, failed, lines = doctor(served, None)
    assert (status, failed) == (1, ["certificate", "sockets"])
    assert "Upgrade" in lines["sockets"]
    assert "Upgrade" in served.log()


def test_doctor_finds_a_proxy_that_passes_a_forged_address_on(served):
    passes_on = "header_up X-Forwarded-For {header.X-Forwarded-For}"
    with LocalProxy(served.folder, served.public_port, served.port, passes_on) as proxy:
        status, failed, lines = doctor(served, proxy)
    assert (status, failed) == (1, ["visitors"])
    assert "X-Forwarded-For" in lines["visitors"]


def test_doctor_does_not_take_a_copy_of_the_site_for_the_site(served, tmp_path):
    copy = Site(tmp_path)
    served.sql("VACUUM INTO ?", str(tmp_path / "tienlen.sqlite3"))
    copy.sql("UPDATE games_pulse SET at = at - 60")
    status, failed, lines = doctor(copy, None, served.url)
    assert (status, failed) == (1, ["address"])
    assert "another Tiến Lên site" in lines["address"]


async def test_the_host_can_still_play_at_the_local_address_and_no_other_page_can(served):
    token = "a" * 32
    form = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    local, body = Entrance(served, served.url), f"csrfmiddlewaretoken={token}&username=Lan"
    assert local.ask("/accounts/guest/", form | {"Origin": "http://127.0.0.1:1"}, body)[0] == 403
    status, answer = local.ask("/accounts/guest/", form | {"Origin": served.url, "Cookie": ""}, body)
    assert (status, f'href="{served.public}/"' in answer) == (403, True)
    status, answer = local.ask("/accounts/guest/", form | {"Origin": served.url}, body)
    assert status == 302
    assert "Location: /\n" in answer
    cookie = re.search(r"sessionid=\w+", answer)[0]
    async with open_socket(served.url, "/ws/lobby/", cookie) as socket:
        assert "lobby" in await socket.recv()
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await open_socket(served.url, "/ws/lobby/", cookie, origin="https://other.invalid")
    assert re.search(r"A socket from 'https://other.invalid' was refused.*--url", served.log())


def test_plain_http_is_sent_to_https_but_never_round_a_loop(served):
    local, plain = Entrance(served, served.url), {"X-Forwarded-Proto": "http"}
    answers = [local.ask("/rules/?a=1", plain) for _ in range(4)]
    assert [status for status, _ in answers] == [301, 301, 301, 400]
    assert f"Location: {served.public}/rules/?a=1\n" in answers[0][1]
    assert "no-store" in answers[0][1]
    assert "X-Forwarded-Proto: https" in answers[3][1]
    assert "X-Forwarded-Proto: https" in served.log()


def test_a_bad_url_gets_one_line(tmp_path):
    done = Site(tmp_path).manage("serve", "--port", "0", "--url", "https://me:hunter2@example.com")
    [line] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, line[:20], "hunter2" in line) == (1, "--url must look like", False)
