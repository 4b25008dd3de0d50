"""A sheet's pages, its place in history, and setting the same table up again."""

import csv
import io

import pytest

from games.features.sheets import views
from games.models import Table
from games.store import seats
from tests.support import send
from tests.support.game import Game, make_user
from tests.support.pages import shown


@pytest.fixture
def evening():
    """An beats Bình, who rotates out; Cúc beats An. The sheet is then over."""
    users = [make_user("An"), make_user("Bình")]
    game = Game(
        users=users, size=2, stake=0, private=True, turn_seconds=60, house_rules={"scoring": "places"}
    )
    users.append(make_user("Cúc"))
    send.join_line(game.code, users[2].pk)
    send.set_rotation(game.code, users[0].pk, True)
    send.new_sheet(game.code, users[0].pk, 2)
    game.hands = [game.quick_hand(winner=0), game.quick_hand(winner=1)]
    game.sheet = game.state()["sheet"]["id"]
    return game


@pytest.fixture(autouse=True)
def _hands_a_second_apart(traveller, monkeypatch):
    quick_hand = Game.quick_hand
    monkeypatch.setattr(Game, "quick_hand", lambda *a, **k: traveller.shift(1) or quick_hand(*a, **k))


def test_its_data_has_hands_by_players_newest_first(evening, client):
    data = client.get(f"/sheets/{evening.sheet}.json").json()
    assert [tuple(total.values()) for total in data["totals"]] == [
        ("Cúc", 6, 1, 1),
        ("An", -1, 2, 2),
        ("Bình", -5, 1, 3),
    ]
    assert data["rows"] == [
        {"number": 2, "hand": evening.hands[1], "nets": [6, -6, None], "opens": False},
        {"number": 1, "hand": evening.hands[0], "nets": [None, 5, -5], "opens": False},
    ]
    assert (data["scoring"], data["hands"], data["over"]) == ("places", 2, True)


def test_a_long_one_has_pages(evening, client, monkeypatch):
    monkeypatch.setattr(views, "HANDS_A_PAGE", 1)
    numbers = [
        client.get(f"/sheets/{evening.sheet}.json", {"page": page}).json()["rows"][0]["number"]
        for page in "12x"
    ]
    assert numbers == [2, 1, 2]


def test_the_result_opens_for_anyone_and_does_not_let_them_in(evening, client):
    page = client.get(f"/sheets/{evening.sheet}/").content.decode()
    assert "Cúc đứng đầu sau 2 ván" in page and "1. Cúc +6 · 2. An −1 · 3. Bình −5" in page
    assert 'id="podium"' in page and evening.code not in page
    assert client.get(f"/hands/{evening.hands[0]}/").status_code == 403


def test_those_on_it_can_replay_a_hand_that_they_sat_out(evening, client):
    client.force_login(evening.users[2])
    assert evening.sheet in client.get(f"/hands/{evening.hands[0]}/").content.decode()


def test_sharing_one_hand_does_not_share_the_evening(evening, client):
    client.force_login(evening.users[0])
    client.post(f"/hands/{evening.hands[0]}/share/")
    client.force_login(make_user())
    page = client.get(f"/hands/{evening.hands[0]}/")
    assert page.status_code == 200 and evening.sheet not in page.content.decode()


@pytest.mark.parametrize("tail", ["/", ".json"])
@pytest.mark.parametrize("sheet_id", ["0" * 32, "%00", "ạ"])
def test_a_wrong_link_says_so(client, sheet_id, tail):
    response = client.get(f"/sheets/{sheet_id}{tail}")
    assert response.status_code == 404 and ("bảng điểm" in response.content.decode() or response.json())


def test_it_stays_in_history_and_downloads_after_the_table_has_closed(evening, client):
    for user in evening.users:
        send.leave(evening.code, user.pk)
    client.force_login(evening.users[0])
    assert "Hạng 2/3" in shown(client.get("/sheets/"))
    history = shown(client.get("/history/", {"scoring": "places", "stake": "0"}))
    assert "Nhất Bình +5 điểm" in history and "Bét Cúc −6 điểm" in history
    assert not client.get("/history/", {"scoring": "cards"}).context["page"].rows
    text = client.get("/my-data/history.csv").getvalue().decode("utf-8-sig")
    first = list(csv.reader(io.StringIO(text)))[1]
    assert [first[5], *first[8:]] == ["5", "Nhất nhì ba bét, Nhất, Cóng, Thối", "Nhất nhì ba bét", "1"]
    lines = client.get("/my-data/sheets.csv").getvalue().decode().splitlines()
    assert len(lines) == 4 and lines[2].endswith(f"{evening.sheet},Nhất nhì ba bét,2,An,2,-1")


@pytest.mark.parametrize("source", ["sheet", "hand"])
def test_one_tap_sets_the_same_table_up_again(evening, client, source):
    path = f"/sheets/{evening.sheet}/again/" if source == "sheet" else f"/hands/{evening.hands[0]}/again/"
    client.force_login(evening.users[1])
    assert client.post(path).url == f"/tables/{evening.code}/"  # They still sit there.
    send.leave(evening.code, evening.users[1].pk)
    url = client.post(path).url
    table = Table.objects.get(code=seats.table_of(evening.users[1].pk))
    assert url == f"/tables/{table.code}/" and table.code != evening.code
    terms = (table.stake, table.size, table.turn_seconds, table.house_rules, table.private)
    assert (*terms, table.rotates, table.sheet_target) == (0, 2, 60, {"scoring": "places"}, True, True, 2)
    client.force_login(make_user())
    assert client.post(f"/{source}s/a%00b/again/").url == "/"
    assert client.post(path).url == "/" and Table.objects.count() == 2


def test_the_back_office_shows_the_scoring_the_line_and_the_sheet(evening, client):
    admin = make_user()
    admin.is_staff = admin.is_superuser = True
    admin.save()
    client.force_login(admin)
    table = client.get(f"/admin/games/table/{evening.table.pk}/")
    assert [
        text for text in ("Đang xếp hàng", "Chỉ tính điểm", evening.sheet) if text not in table.text
    ] == []
    hand = client.get(f"/admin/games/hand/{evening.hands[0]}/").content.decode()
    assert "Nhất nhì ba bét" in hand and "Hạng 2" in hand
    assert "Chỉ tính điểm" in client.get("/admin/games/hand/").content.decode()
