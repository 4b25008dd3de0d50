from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.utils.html import escape

from accounts.own_site.models import SiteSettings
from games.models import Table
from tests.support.contest import Contest
from tests.support.game import Game
from tests.support.pages import shown

BOX = 'action="/join/"'


@pytest.fixture(autouse=True)
def table(db, settings):
    settings.LANGUAGE_CODE = "en"
    Table.objects.filter(code=Game(1, private=True).code).update(code="AJUV2C")
    cache.clear()
    yield
    cache.clear()


def test_a_code_is_found_in_whatever_was_pasted(client):
    for typed in [
        "#AJUV2C",
        "Mã bàn: AJUV2C",
        "Mã bàn:ajuv2c.",
        "Mã bàn: AJU V2C",
        "AJU\u200bV2C\ufeff",
        "\u3164AJU-V2C",
        "“ẠUV2C”",
        "ＡＪＵＶ２Ｃ",
        "Tối nay chơi không? Nhanh lên, chúng mình đang chờ, người thường thắng: mã aju\u200bv2c nhé 😀",
        "Please friends, gather around: AJUV2C (before dinner)",
        "Vào chơi nhé (https://example.org/tables/AJUV2C/). Mã cũ ZZZZZZ hỏng rồi",
        "HTTPS://EXAMPLE.ORG/TABLES/AJUV2C",
        "https://chat.example/away?to=" + quote("https://example.org/tables/AJUV2C/", safe=""),
    ]:
        assert client.get("/join/", {"code": typed}).get("Location") == "/tables/AJUV2C/", typed
    code = Contest(2).event.code
    assert client.get("/join/", {"code": f"Mã giải: #{code}!"}).url == f"/events/{code}/"


@pytest.mark.parametrize("path", ["/", "/tables/ZZZZZZ/", "/events/ZZZZZZZ/", "/join/?code=ZZZZZZ"])
def test_a_visitor_has_a_code_box(client, path):
    assert BOX in client.get(path).text


def test_on_a_site_by_invitation_the_box_passes_on_a_links_code_and_shows_none(client):
    SiteSettings(pk=1, joining="by_code", invitation_code="bimat2027").save()
    page = client.get("/join/", {"code": "AJUV2C"}, follow=True)
    assert 'name="invite"' in page.text and "bimat2027" not in page.text
    assert "invitation code does not go here" in shown(client.get("/join/", {"code": "bimat2027"}))
    pasted = "Vào đi: https://example.org/tables/AJUV2C/?lang=en&invite=bimat2027 nhé"
    assert 'value="bimat2027"' in client.get("/join/", {"code": pasted}, follow=True).text


@pytest.mark.parametrize("typed", ["ZZZZZZZZ", '"><b>', "mã\0" * 9000], ids=["unknown", "markup", "long"])
def test_a_wrong_code_is_refused_on_the_page_where_it_was_typed(client, typed):
    refusal, page = "No club, event or open table has that code.", client.get("/community/")
    assert refusal not in page.text and 'name="on" value="community"' in page.text
    page = client.get("/join/", {"code": typed, "on": "community"}, follow=True)
    assert page.request["PATH_INFO"] == "/community/" and refusal in page.text
    assert f'value="{escape(typed[:8])}' in page.text
    assert client.get("/join/", {"code": "AJUV2C", "on": "community"}).url == "/tables/AJUV2C/"
