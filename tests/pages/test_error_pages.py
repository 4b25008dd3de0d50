import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.views import defaults

from games.pages import own_site
from tests.support.pages import shown


@pytest.mark.django_db
def test_a_missing_page_leads_to_the_lobby(client):
    response = client.get("/nothing/")
    assert response.status_code == 404
    assert "Không tìm thấy trang" in shown(response)
    assert "Về trang Chơi" in shown(response)


@pytest.mark.django_db
def test_an_expired_form_says_that_nothing_was_changed():
    response = Client(enforce_csrf_checks=True).post("/play/now/")
    assert response.status_code == 403
    assert "Chưa có gì thay đổi" in shown(response)


@pytest.mark.django_db
def test_a_forbidden_page_says_so(client):
    request = client.get("/").wsgi_request
    assert "Bạn không vào được trang này" in shown(defaults.permission_denied(request, PermissionDenied()))


@pytest.mark.django_db
def test_an_unknown_host_gets_the_page_for_a_bad_request(client):
    response = client.get("/", headers={"Host": "not a host"})
    assert response.status_code == 400
    assert "Yêu cầu không hợp lệ" in shown(response)


@pytest.mark.django_db
def test_too_many_tries_get_a_page_that_says_to_wait(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    *_, response = (client.post("/accounts/signup/", REMOTE_ADDR="127.0.4.29") for _ in range(2))
    assert response.status_code == 429
    assert "chờ vài phút" in shown(response)


def test_the_page_for_a_crash_needs_no_database(rf):
    assert "Máy chủ đang gặp trục trặc" in shown(own_site.server_error(rf.get("/")))
