"""What other features show of a club's tables, and to whom."""

import asyncio
import json
from unittest import mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from websockets.exceptions import ConnectionClosed

from games.features.friends import following, friend_queries, invitations
from games.features.history import hand_access
from games.live import audience, lines
from games.models import Hand
from games.store import table_queries
from harness.client import Player
from tests.backoffice.conftest import Clerk
from tests.support import send
from tests.support.circle import Browser, Circle
from tests.support.game import RUN, make_user, refusal
from tests.support.pages import shown


def test_hands_and_sheets_open_for_members_and_a_former_one_keeps_only_their_own(db, no_worker):
    circle = Circle(3)
    game, (_leader, _second, gone, absent) = circle.game(3), circle.users
    own = game.quick_hand()
    send.leave(game.code, gone.pk)
    later = game.quick_hand()
    circle.leave(gone)
    assert "only for its members" in shown(Browser(game.users[0]).post(f"/hands/{later}/share/", follow=True))
    assert not Hand.objects.filter(shared=True).exists()
    assert hand_access.openable([own, later], absent) == {own, later}
    assert hand_access.openable([own, later], gone) == {own}
    sheet = f"/sheets/{game.table.sheet_id}"
    for path in (f"/hands/{later}/", f"/hands/{later}.json", f"{sheet}/", f"{sheet}.json"):
        assert Browser(absent).get(path).status_code == 200
        for outsider in (Browser(), Browser(make_user())):
            page = outsider.get(path)
            assert page.status_code in (403, 404) and "only for its members" in page.text
            assert game.users[0].name not in page.text


def test_a_removed_member_cannot_follow_the_sheet_that_they_were_on(db, no_worker):
    circle = Circle(users=[make_user(name) for name in ("Chú Ba", "Dì Tư", "Cậu Năm", "Người Mới")])
    game, (gone, newcomer) = circle.game(3), circle.users[2:]
    own, browser = game.quick_hand(), Browser(gone)
    sheet = f"/sheets/{game.table.sheet_id}"
    linking = ("/sheets/", f"/hands/{own}/")
    assert all(sheet in browser.get(path).text for path in linking)
    assert "Chú Ba" in browser.get("/my-data/sheets.csv").getvalue().decode()

    circle.press("remove", gone)
    circle.play(newcomer)
    game.users[2] = newcomer
    game.online(2)
    game.quick_hand()
    assert [browser.get(sheet + end).status_code for end in ("/", ".json")] == [404, 404]
    for page in map(browser.get, linking):
        assert page.status_code == 200 and sheet not in page.text and "Người Mới" not in page.text
    _headings, only_line = browser.get("/my-data/sheets.csv").getvalue().decode().splitlines()
    assert ",Cậu Năm,1," in only_line


def test_the_back_office_links_to_no_sheet_that_would_refuse_staff(db, no_worker):
    game, clerk = Circle(1).game(), Clerk("moderator")
    hand_id = game.quick_hand()
    for page in (clerk.see("games_hand_change", hand_id), clerk.see("games_table_change", game.table.pk)):
        assert page.status_code == 200 and f"/sheets/{game.table.sheet_id}/" not in page.text


def test_history_lists_a_clubs_sheet_and_its_table_again_is_the_club(db, no_worker):
    circle = Circle(1)
    game, browser = circle.game(), Browser(circle.users[0])
    hand_id = game.quick_hand()
    send.leave(game.code, circle.users[0].pk)
    assert [one.sheet.pk for one in browser.get("/sheets/").context["sheets"]] == [game.table.sheet_id]
    assert browser.post(f"/hands/{hand_id}/again/").url == circle.url


def test_only_a_friend_who_is_a_member_is_invited_to_a_clubs_table(db, no_worker):
    circle, outsider = Circle(1), make_user()
    game, (host, member) = circle.game(1), circle.users
    for friend in (member, outsider):
        following.follow(host, friend)
        following.follow(friend, host)
    assert [one.name for one in friend_queries.invitees(host.pk, game.table)] == [member.name]
    assert refusal(invitations.send, host, outsider, game.table) == "not_member"
    invitations.send(host, member, game.table)
    accept = f"/friends/invitations/{invitations.standing().get().pk}/accept/"
    assert Browser(member).post(accept).url == f"/tables/{game.code}/"


@pytest.mark.sqlite
@pytest.mark.parametrize("gets_the_bill", [True, False])
def test_a_member_who_is_removed_in_a_hand_sees_its_end_and_not_the_next(
    db, no_worker, monkeypatch, gets_the_bill
):
    """If the push of the bill is lost, the next that the process hears of is the following hand."""
    monkeypatch.setattr(audience, "readers", mock.Mock(run=lambda read, *args: sync_to_async(read)(*args)))
    circle = Circle(2)
    game, gone = circle.game(3), circle.users[2]
    table, viewer = audience.Audience(game.code, send.SERVER), mock.AsyncMock(**{"identity.user_id": gone.pk})
    viewer.line = lines.Line(None)
    table.viewers.append(viewer)
    game.deal()
    own_hand = game.hand["id"]
    circle.press("remove", gone)
    async_to_sync(table.show)(table_queries.snapshot(game.code))
    async_to_sync(table.recheck_members)({gone.pk})
    viewer.dismiss.assert_not_awaited()

    game.acts(RUN, "pass", "pass", "2S", "pass", "pass", "3H")
    game.settle()
    if not gets_the_bill:
        game.ready(0, 1)
        assert game.hand["id"] != own_hand
    async_to_sync(table.show)(table_queries.snapshot(game.code))
    viewer.dismiss.assert_awaited_once_with(4404)
    last = viewer.send_frame.await_args.args[0].hand
    assert (last.id, last.result is not None) == (own_hand, gets_the_bill)


async def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        async with asyncio.timeout(60):
            while True:
                await socket.recv()
    return closed.value.rcvd.code


async def test_only_members_watch_and_a_removed_one_is_cut_off(site):
    leader, member, outsider = [await asyncio.to_thread(Player(site.url).sign_up) for _ in range(3)]
    leader.post("/clubs/new/", name="Nhà mình")
    [(club,)] = site.sql("SELECT code FROM games_club ORDER BY id DESC LIMIT 1")
    member.post(f"/clubs/{club}/join/", form_at=f"/clubs/{club}/")
    leader.post(f"/clubs/{club}/play/", form_at=f"/clubs/{club}/")
    async with member.open_socket("/ws/clubs/") as socket:
        [news] = json.loads(await socket.recv())["clubs"]
    [table] = news["tables"]
    assert [one["name"] for one in table["players"]] == [leader.name]
    async with outsider.open_socket(f"/ws/tables/{table['code']}/") as socket:
        with pytest.raises(ConnectionClosed, match="4404"):
            await socket.recv()
    async with member.open_socket(f"/ws/tables/{table['code']}/") as socket:
        assert json.loads(await socket.recv())["type"] == "state"
        [(member_id,)] = site.sql("SELECT max(id) FROM games_member")
        leader.post(f"/clubs/{club}/members/{member_id}/remove/", form_at=f"/clubs/{club}/")
        assert await closing_code(socket) == 4404
