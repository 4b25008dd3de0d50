"""Where a link that is sent to somebody points."""

import re
import runpy

import pytest
from django.test import Client, RequestFactory

from accounts import links
from tests.accounts.conftest import sign_up
from tests.accounts.test_limits import HEADERS
from tests.backoffice.conftest import Clerk
from tests.support.game import make_user

LOCAL = ["localhost", "127.0.0.1", "[::1]"]


@pytest.mark.parametrize("headers", [*HEADERS, {"Host": "CHOI.example:1"}, {"Host": "other.invalid"}])
@pytest.mark.sqlite
def test_no_header_steers_a_mailed_link_or_one_from_staff(db, settings, mailoutbox, headers):
    settings.MAIL_CONFIGURED, settings.ALLOWED_HOSTS = True, ["localhost", "choi.example", "*"]
    sign_up(Client(), "an", email="an@example.com")
    Client().post("/accounts/password/reset/", {"email": "an@example.com"}, headers=headers)
    assert re.search(r"\S+/key/", mailoutbox[0].body)[0] == "http://choi.example/accounts/password/reset/key/"
    moderator = Clerk("moderator")
    page = moderator.get(moderator.do("reset_link", make_user().pk).url, headers=headers)
    assert page.context["link"].startswith("http://choi.example/admin/new-password/")


@pytest.mark.parametrize(
    ("hosts", "proxied", "address", "expected"),
    [
        (LOCAL, False, "127.0.0.1", "http://127.0.0.1:8000"),
        (LOCAL, False, "::1", "http://[::1]:8000"),
        (LOCAL, False, "172.17.0.2", "http://localhost:8000"),
        ([*LOCAL, "192.168.1.5"], False, "127.0.0.1", "http://192.168.1.5:8000"),
        (["*"], False, "192.168.1.5", "http://192.168.1.5:8000"),
        ([".choi.example", "b.example"], True, "127.0.0.1", "https://choi.example"),
        (["localhost"], True, "127.0.0.1", "https://localhost"),
    ],
)
def test_the_address_comes_from_the_settings_and_the_servers_own_socket(
    settings, hosts, proxied, address, expected
):
    settings.ALLOWED_HOSTS, settings.BEHIND_PROXY = hosts, proxied
    request = RequestFactory().get("/", SERVER_NAME=address, SERVER_PORT="8000", HTTP_HOST="localhost:1")
    assert links.absolute(request, "/a/") == f"{expected}/a/"
    settings.SITE_URL = "https://choi.example:8443"
    assert links.absolute(request, "/a/") == "https://choi.example:8443/a/"


def test_the_setting_takes_only_a_sites_address(monkeypatch):
    monkeypatch.setenv("TIENLEN_URL", " https://choi.example:8443/ ")
    assert runpy.run_path("accounts/settings.py")["SITE_URL"] == "https://choi.example:8443"
    for bad in ("choi.example", "https://choi.example/game", "ftp://choi.example", "https://a@b"):
        monkeypatch.setenv("TIENLEN_URL", bad)
        with pytest.raises(SystemExit, match="TIENLEN_URL must look like"):
            runpy.run_path("accounts/settings.py")
