import pytest

from accounts.players import create_player
from accounts.reserved_names import is_reserved
from tests.accounts.conftest import PASSWORD, sign_in, sign_up, signed_in_as


@pytest.mark.parametrize(
    "name",
    [
        *("Admin", "ADMlN", "Adm1n", "4dmin", "4dmin2", "Adrnin", "a.d.m.i.n", "_admin_", "Ádmin", "admın"),
        *("ᴀᴅᴍɪɴ", "ɑdmin", "Ａｄｍｉｎ", "Ađmin", "admin 2", "admin01", "Admin Tuấn", "Tiến Lên Admin"),
        *("Quản trị viên", "quan tri vien", "QuanTriVien1", "Quản_Trị", "quan tri", "Hỗ trợ", "M0derator"),
        *("Møderator", "Hệ Thống", "TienLen"),
    ],
)
@pytest.mark.sqlite
def test_a_name_that_passes_for_staff_is_refused(db, client, name):
    assert sign_up(client, name).context["form"].has_error("username", "reserved")


@pytest.mark.parametrize(
    "name", ["badminton", "Quân Trí", "Quân Lý", "Minh", "Vua Tiến Lên", "Ad Minh", "007"]
)
def test_an_ordinary_name_is_free(name):
    assert not is_reserved(name)


def test_whoever_already_has_a_reserved_name_keeps_it(db, client):
    user = create_player("Admin", PASSWORD)
    sign_in(client, "admin")
    assert signed_in_as(client) == user.pk
    assert client.post("/accounts/email/", {"email": "a@b.vn", "password": PASSWORD}).status_code == 302
