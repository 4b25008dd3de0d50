"""allauth has no Vietnamese, and Django's has gaps: these walks fail on any text that stays English."""

import re
import time

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.core.cache import cache
from django.urls import reverse
from django.utils.translation.trans_real import DjangoTranslation

from tests.support.pages import PASSWORD, player, shown

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


@pytest.fixture(autouse=True)
def only_vietnamese(monkeypatch):
    reverse("lobby")  # Importing the routes translates texts of forms that no page shows.
    english = set()

    def watch(name):
        translate = getattr(DjangoTranslation, name)

        def watched(self, text, *plural):
            result = translate(self, text, *plural)
            if self.language() == "vi" and result in (text, *plural):
                english.add(text)
            return result

        monkeypatch.setattr(DjangoTranslation, name, watched)

    watch("gettext")
    watch("ngettext")
    cache.clear()
    yield
    assert english - {"Email", "Thirteen", ":"} == set()


def post(client, path, **fields):
    return shown(client.post(f"/accounts/{path}/", fields, follow=True))


def get(client, path):
    response = client.get(f"/accounts/{path}/", follow=True)
    assert response.status_code == 200
    return shown(response)


def test_signing_up_in_and_out(client, settings):
    settings.MAIL_CONFIGURED = True
    assert "50.000 xu" in get(client, "signup")
    assert "chưa điền" in post(client, "signup")
    assert "ít nhất 8 ký tự" in post(client, "signup", username="an", password1="abc", email="an")
    assert "dễ đoán" in post(client, "signup", username="\0", password1="password123")
    assert "Chơi ngay" in post(client, "signup", username="an", password1=PASSWORD)
    assert "Đăng xuất" in get(client, "logout")
    assert "đã đăng xuất" in post(client, "logout")
    assert "Quên mật khẩu?" in get(client, "login")
    assert "bị khóa" in get(client, "inactive")
    tries = [post(client, "login", login="an", password="wrong") for _ in range(11)]
    assert "không đúng" in tries[0]
    assert "sai nhiều lần" in tries[-1]


def test_changing_a_password(client):
    client.force_login(player("an"))
    new = "tu-doi-thong-2026"
    assert "Mật khẩu hiện tại" in get(client, "password/change")
    assert "không giống" in post(client, "password/change", oldpassword="x", password1=new, password2="y")
    assert "Đã đổi" in post(client, "password/change", oldpassword=PASSWORD, password1=new, password2=new)


def test_resetting_a_password(client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    post(client, "signup", username="an", password1=PASSWORD, email="an@example.org")
    client.logout()
    assert "Gửi liên kết" in get(client, "password/reset")
    assert "hộp thư" in post(client, "password/reset", email="an@example.org")
    assert "tài khoản an," in mailoutbox[0].body
    link = re.search(r"/accounts/(\S+)/", mailoutbox[0].body)[1]
    form = client.get(f"/accounts/{link}/").url
    assert "Lưu mật khẩu mới" in shown(client.get(form))
    new = dict.fromkeys(["password1", "password2"], "tu-doi-thong-2026")
    assert "Đã đổi mật khẩu" in shown(client.post(form, new, follow=True))
    assert "hết hạn" in get(client, link)


@pytest.mark.django_db(transaction=True)  # allauth adds its messages on commit
def test_two_factor_authentication(client):
    client.force_login(player("an"))
    assert "chưa bật" in get(client, "2fa")
    assert "Xác nhận là bạn" in get(client, "2fa/totp/activate")
    assert "không đúng" in post(client, "reauthenticate", password="wrong")
    post(client, "reauthenticate", password=PASSWORD)
    assert "mã QR" in get(client, "2fa/totp/activate")
    assert "Mã không đúng" in post(client, "2fa/totp/activate", code="x")
    secret = client.session[totp.SECRET_SESSION_KEY]
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    recovery_code = re.search(r"\b\d{8}\b", post(client, "2fa/totp/activate", code=code))[0]
    assert "Còn 10 trong 10" in get(client, "2fa")
    assert "mã cũ" in get(client, "2fa/recovery-codes/generate")
    assert "Dùng mật khẩu" in get(client, "2fa/reauthenticate")
    assert "ứng dụng xác thực" in get(client, "reauthenticate")
    client.logout()
    assert "hai bước" in post(client, "login", login="an", password=PASSWORD)
    assert "Chơi ngay" in post(client, "2fa/authenticate", code=recovery_code)
    post(client, "reauthenticate", password=PASSWORD)
    assert "Đã tạo" in post(client, "2fa/recovery-codes/generate")
    assert "có chắc" in get(client, "2fa/totp/deactivate")
    assert "Đã tắt" in post(client, "2fa/totp/deactivate")
