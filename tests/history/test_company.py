from django.template import Context, Template
from django.utils import translation

from accounts.avatars import AVATARS
from games.features.my_data import account_closing
from games.play import moving
from games.store import writer
from harness.server import ROOT
from tests.history.conftest import browser_of
from tests.support import send
from tests.support.game import PLAIN, RUN, Game
from tests.support.pages import shown


def test_an_avatar_shows_at_the_table_and_on_the_profile_until_the_account_closes(client):
    game = Game(2)
    user = game.users[0]
    client.force_login(user)
    assert client.post("/my-data/avatar/", {"avatar": "dragon"}).status_code == 400
    page = client.post("/my-data/avatar/", {"avatar": "tiger"}, follow=True).text
    assert "faces.svg#tiger" in page and 'name="avatar"' not in page
    assert 'value="tiger" aria-pressed="true"' in client.get("/me/avatar/").text
    assert [seat["avatar"] for seat in game.state()["seats"][:2]] == ["tiger", None]
    client.force_login(game.users[1])
    page = client.get(f"/players/{user.username}/").text
    assert "faces.svg#tiger" in page and "/me/avatar/" not in page
    user.refresh_from_db()
    account_closing.close_account(user)
    user.refresh_from_db()
    assert user.avatar == ""


def test_every_avatar_is_drawn():
    drawings = (ROOT / "games/static/board/faces.svg").read_text()
    assert [name for name in AVATARS if f'id="{name}"' not in drawings] == []


def test_a_page_names_a_bot_in_the_readers_language():
    names = Template("{% load formats %}{{ bot|shown }}, {{ person|shown }}")
    with translation.override("vi"):
        assert names.render(Context({"bot": "Tèo [bot]", "person": "Tèo"})) == "Tèo (máy), Tèo"


def test_the_history_says_in_vietnamese_which_bot_paid():
    game = Game(1, size=2)
    send.add_bot(game.code, game.users[0].pk)
    game.deal(PLAIN[:2])
    for cards in (RUN, "2S"):
        game.acts(cards)
        writer.change(game.code, moving.bot_move, 1, game.hand["id"], game.hand["step"], "pass")
    game.acts("3H")
    game.settle()
    page = shown(browser_of(game.users[0]).get("/history/", headers={"accept-language": "vi"}))
    assert "Cóng: Tèo (máy)" in page and "[bot]" not in page
