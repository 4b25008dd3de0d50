"""The four tabs, the way back from a practice table, and the pictures that pages share."""

import json
import re
import subprocess

import pytest
from django.template.loader import render_to_string

from games.templatetags.faces import BOT_DRAWINGS, face_colour
from harness.server import ROOT
from tests.history.conftest import browser_of
from tests.support.game import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def tabs_of(page):
    """Each tab's address, and whether it is the current one."""
    tabs = "".join(re.findall(r'<nav class="tabs".*?</nav>', page.text, re.DOTALL))
    return {
        href: bool(current) for href, current in re.findall(r'<a [^>]*href="(.*?)"( aria-current)?', tabs)
    }


def drawings_in(sprite):
    return set(re.findall(r'<symbol id="(.*?)"', (ROOT / "games/static" / sprite).read_text()))


def test_a_page_marks_the_tab_of_its_place():
    for client in (browser_of(make_user()), browser_of(None)):
        for path in ("/practice/", "/ladder/", "/puzzles/", "/practice/lessons/"):
            assert tabs_of(client.get(path)) == {
                "/": False,
                "/practice/": True,
                "/community/": False,
                "/me/": False,
            }


def test_a_visitor_who_is_signing_in_sees_no_tabs(client):
    assert tabs_of(client.get("/accounts/login/")) == {}


@pytest.mark.parametrize(
    ("path", "came_from", "way_out"),
    [
        ("/practice/lesson/", "", "/practice/"),
        ("/practice/lesson/", "http://testserver/", "/"),
        ("/puzzles/1/", "http://testserver/practice/", "/practice/"),
        ("/puzzles/1/", "http://testserver/puzzles/", "/puzzles/"),
        ("/practice/lessons/twos/", "http://testserver/practice/lessons/", "/practice/lessons/"),
        ("/practice/lessons/twos/", "http://testserver/wallet/", "/practice/"),
        ("/practice/lessons/twos/", "http://[", "/practice/"),
    ],
)
def test_a_practice_table_leads_back_to_its_list_or_to_practice(client, path, came_from, way_out):
    assert (
        f'id="way-out" class="tool" href="{way_out}"' in client.get(path, headers={"Referer": came_from}).text
    )


def test_a_learner_has_their_own_face_at_a_practice_table():
    user = make_user()
    user.avatar = "tiger"
    user.save()
    seats = browser_of(user).get("/puzzles/1/").context["start"]["states"][0]["seats"]
    assert [seat["avatar"] for seat in seats if seat and seat["avatar"]] == ["tiger"]


def test_every_picture_that_a_page_names_is_drawn():
    templates = "".join(file.read_text() for file in (ROOT / "templates").rglob("*.html"))
    for part, sprite in (("art", "site/icons/art.svg"), ("icon", "site/icons/symbols.svg")):
        named = set(re.findall(rf'site/parts/{part}.html" with name="(.*?)"', templates))
        assert named and named <= drawings_in(sprite)
    assert set(BOT_DRAWINGS.values()) <= drawings_in("board/faces.svg")


def test_a_face_is_a_drawing_or_an_initial_on_the_colour_that_the_table_gives_it():
    assert "#bot-bap" in render_to_string("site/parts/face.html", {"called": "Bé Bắp [bot]"})
    assert ">&lt;</span>" in render_to_string("site/parts/face.html", {"called": "<b>"})
    source = (ROOT / "games/static/common/avatar.js").read_text()
    lines = re.findall(r"const (?:COLOURS|letters|colour) = .*", source)
    script = "".join(["const name = process.argv[1];", *lines, "console.log(String(colour))"])
    for name in ("An", "Nguyễn Thị Bé Tư"):
        assert face_colour(name) == int(subprocess.check_output(["node", "-e", script, name]))


def test_the_back_office_has_our_vietnamese_where_djangos_is_missing_or_poor():
    user = make_user()
    user.is_staff = user.is_superuser = True
    user.save()
    client = browser_of(user)
    client.cookies["django_language"] = "vi"
    assert 'class="skip-to-content-link">Tới nội dung chính<' in client.get("/admin/").text
    assert "Đã chọn 0 trong 1" in client.get("/admin/accounts/user/").text
    assert json.dumps("Đã chọn %(sel)s trong %(cnt)s") in client.get("/admin/jsi18n/").text
