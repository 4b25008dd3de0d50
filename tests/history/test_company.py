from django.template import Context, Template
from django.utils import translation

from accounts.avatars import AVATARS
from games.history import departure
from harness.server import ROOT
from tests.support.game import Game


def test_an_avatar_shows_at_the_table_and_on_the_profile_until_the_account_closes(client):
    game = Game(2)
    user = game.users[0]
    client.force_login(user)
    assert client.post("/my-data/avatar/", {"avatar": "dragon"}).status_code == 400
    page = client.post("/my-data/avatar/", {"avatar": "tiger"}, follow=True).text
    assert 'class="portrait"' in page
    assert [seat["avatar"] for seat in game.state()["seats"][:2]] == ["tiger", None]
    client.force_login(game.users[1])
    page = client.get(f"/players/{user.username}/").text
    assert "faces.svg#tiger" in page and 'name="avatar"' not in page
    user.refresh_from_db()
    departure.close_account(user)
    user.refresh_from_db()
    assert user.avatar == ""


def test_every_avatar_is_drawn():
    drawings = (ROOT / "games/static/table/faces.svg").read_text()
    assert [name for name in AVATARS if f'id="{name}"' not in drawings] == []


def test_a_page_names_a_bot_in_the_readers_language():
    names = Template("{% load formats %}{{ bot|shown }}, {{ person|shown }}")
    with translation.override("vi"):
        assert names.render(Context({"bot": "Tèo [bot]", "person": "Tèo"})) == "Tèo (máy), Tèo"
