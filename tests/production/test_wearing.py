"""A real server does not wear out: not by downloads, visitors who give up, or a failing database."""

import http.client
import socket
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from games.pages.downloads import MOST_UNDER_WAY
from harness.client import Player
from harness.server import Site, wait_for
from harness.stack import Stack, status_of
from tests.support.smtp import MailServer
from tienlen_site.web import page_limit

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.production.impatient_settings"}
MEGABYTE = 1_000_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("wearing"), **SETTINGS) as site:
        yield site


@pytest.fixture(scope="module")
def regular(site):
    """The session of a player who has 600 hands."""
    site.call("harness.past.store_hands", 600, 1)
    return site.call("harness.seeding.session_of", "Người chơi 0")


def ask(url, path, session, version="1.1"):
    """Sends a request, and returns the socket without reading from it."""
    address = urllib.parse.urlsplit(url)
    client = socket.socket()
    client.settimeout(30)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect((address.hostname, address.port))
    headers = f"Host: {address.netloc}\r\nCookie: sessionid={session}\r\n"
    client.sendall(f"GET {path} HTTP/{version}\r\n{headers}\r\n".encode())
    return client


def body_of(client):
    with client, http.client.HTTPResponse(client) as response:
        response.begin()
        assert response.status == 200
        return response.read()


def resident(site):
    return psutil.Process(site.process.pid).memory_info().rss


def test_downloads_do_not_grow_the_server(site, regular):
    def download(times):
        for _ in range(times):
            assert body_of(ask(site.url, "/my-data/hands.jsonl", regular)).count(b"\n") == 600

    download(3)
    before = resident(site)
    download(10)
    assert resident(site) - before < 15 * MEGABYTE


def test_the_memory_of_hashing_a_password_is_given_back(tmp_path):
    with Site(tmp_path) as site:  # with the real hash
        Player(site.url).sign_up()
        before = resident(site)
        for _ in range(4):
            Player(site.url).sign_up()
        assert resident(site) - before < 10 * MEGABYTE


def test_downloads_leave_the_database_no_more_open_than_it_was(site, regular):
    def connections():
        return sum(file.path.endswith("-wal") for file in psutil.Process(site.process.pid).open_files())

    before = connections()
    for _ in range(10):
        body_of(ask(site.url, "/my-data/ratings.csv", regular))
    wait_for(lambda: connections() - before < 3, 10)  # A socket's thread may have opened one meanwhile.


def status(client):
    with client, http.client.HTTPResponse(client) as response:
        response.begin()
        response.read()
        return response.status


def test_a_client_that_does_not_read_its_downloads_gets_no_more_holds_up_no_other_and_is_dropped(
    site, regular
):
    other = site.call("harness.seeding.session_of", "Người chơi 1")
    stalled = [ask(site.url, "/my-data/hands.jsonl", regular) for _ in range(MOST_UNDER_WAY)]
    for client in stalled:
        assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
    assert status(ask(site.url, "/my-data/account.csv", regular)) == 429
    assert body_of(ask(site.url, "/my-data/account.xlsx", other)).startswith(b"PK")
    wait_for(lambda: site.log().count("A download was dropped") == len(stalled), 20)
    for client in stalled:
        with pytest.raises(ConnectionResetError):
            body_of(client)
    wait_for(lambda: status(ask(site.url, "/my-data/account.csv", regular)) == 200, 10)


def test_downloads_that_their_client_gave_up_on_stop_counting(site, regular):
    with ExitStack() as clients:
        for _ in range(MOST_UNDER_WAY):
            client = clients.enter_context(ask(site.url, "/my-data/hands.jsonl", regular))
            assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"
        assert status(ask(site.url, "/my-data/account.csv", regular)) == 429
    wait_for(lambda: status(ask(site.url, "/my-data/account.csv", regular)) == 200, 10)


@pytest.mark.parametrize("version", ["1.1", "1.0"])
def test_a_database_error_in_mid_download_is_an_error_page(site, regular, version):
    site.sql("ALTER TABLE games_player RENAME TO away")
    try:
        assert status(ask(site.url, "/my-data/history.csv", regular, version)) == 500
    finally:
        site.sql("ALTER TABLE away RENAME TO games_player")
    assert body_of(ask(site.url, "/my-data/history.csv", regular, version)).count(b"\n") >= 600


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wearing")
    stack = Stack(folder, webs=1, workers=0, beats=0, durable=False, **SETTINGS)
    stack.processes["web0"].command += ["--application-close-timeout", "0"]
    with stack:
        yield stack


def session_of(player):
    return next(cookie.value for cookie in player.cookies if cookie.name == "sessionid")


@pytest.mark.postgres
def test_visitors_who_give_up_on_a_slow_page_leave_no_connection_behind(stack):
    player = Player(stack.url).sign_up()
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    for number in range(1, 5):  # more pages than the pool has connections
        with psycopg.connect(stack.database_url) as holder:
            holder.execute("LOCK TABLE django_session")
            with ExitStack() as visitors:
                for _ in range(page_limit.AT_ONCE):
                    visitors.enter_context(ask(stack.url, "/history/", session_of(player)))
                wait_for(lambda: stack.sql(waiting)[0][0] >= page_limit.AT_ONCE, 10)
            killed = number * page_limit.AT_ONCE
            wait_for(lambda killed=killed: stack.log("web0").count("took too long") >= killed)
    assert player.name in player.get("/me/")


@pytest.mark.postgres
def test_failed_downloads_leave_no_connection_behind(stack):
    player = Player(stack.url).sign_up()
    stack.sql("ALTER TABLE games_player RENAME TO away")
    for _ in range(20):
        assert status(ask(stack.url, "/my-data/history.csv", session_of(player))) == 500
    stack.sql("ALTER TABLE away RENAME TO games_player")
    assert status_of(f"{stack.url}/leaderboard/") == 200


def test_pages_are_served_while_more_mails_than_pages_have_places_wait_for_their_server(tmp_path):
    def ask_for_reset():
        Player(site.url).post("/accounts/password/reset/", email="nha@example.com")

    with MailServer() as smtp, ThreadPoolExecutor(20) as visitors:
        smtp.answers = {"MESSAGE": None}
        mail = {
            "TIENLEN_EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}?timeout=200",
            "TIENLEN_EMAIL_FROM": "a@b.vn",
        }
        with Site(tmp_path, **mail, DJANGO_SETTINGS_MODULE="tests.production.one_page_settings") as site:
            player = Player(site.url).sign_up()
            site.sql("UPDATE accounts_user SET email = 'nha@example.com'")
            resets = [visitors.submit(ask_for_reset) for _ in range(2)]
            wait_for(lambda: len(smtp.received) == 2, 30)
            assert player.name in player.get("/me/") and not any(reset.done() for reset in resets)
