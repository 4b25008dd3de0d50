"""A wrong host, origin or scheme gets a page and a log line that name what to set."""

import pytest
from django.test import Client

from tests.support.pages import shown
from tienlen_site.web import wrong_address

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]
FIX = "serve --url https://calm-river.example"


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(wrong_address, "_logged", {})


@pytest.mark.parametrize(("language", "words"), [("en", "If you run this site"), ("vi", "người quản lý")])
def test_a_tunnels_host_is_refused_with_the_flag_to_set(client, caplog, language, words):
    response = client.get("/", headers={"Host": "calm-river.example", "Accept-Language": language})
    assert response.status_code == 400
    assert FIX in shown(response)
    assert words in shown(response)
    [line] = caplog.messages
    assert FIX in line


def test_a_form_through_a_tunnel_is_refused_with_the_flag_and_not_with_advice_on_cookies(caplog):
    headers = {"Origin": "https://calm-river.example"}
    response = Client(enforce_csrf_checks=True).post("/accounts/guest/", {"username": "Lan"}, headers=headers)
    assert response.status_code == 403
    assert FIX in shown(response)
    assert "cookie" not in shown(response)
    assert FIX in caplog.text


def test_a_form_from_plain_http_is_led_to_https_and_nobody_is_told_to_give_that_up():
    response = Client(enforce_csrf_checks=True).post(
        "/play/now/", secure=True, HTTP_ORIGIN="http://testserver"
    )
    assert response.status_code == 403
    assert 'href="https://testserver/"' in response.text
    assert "--url" not in shown(response)


def test_a_proxy_on_another_machine_is_told_of_the_setting(client, settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/", headers={"X-Forwarded-Proto": "https"})
    assert response.status_code == 400
    assert "TIENLEN_BEHIND_PROXY=on" in shown(response)
    assert "TIENLEN_BEHIND_PROXY=on" in caplog.text


def test_strangers_cannot_fill_the_log_or_write_on_the_page(client, caplog):
    for number in range(wrong_address.MOST_LINES + 2):
        response = client.get("/", headers={"Host": f"{number}<b>`id`\x1b" + "a" * 5000})
        assert (response.status_code, "`id`" in response.text) == (400, False)
    assert len(caplog.messages) == wrong_address.MOST_LINES
    assert all(len(line) < 400 and line.isprintable() for line in caplog.messages)
