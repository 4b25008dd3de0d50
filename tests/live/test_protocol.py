"""Through real sockets to a real server."""

import asyncio
import json
import re
import urllib.error

import pytest
import websockets

from games import rules
from harness.client import PASSWORD, Player, deal, seat_players
from harness.server import Site
from tests.support.game import PLAIN

CARD = re.compile(r"(?<![\w#./+-])(?:10|[2-9JQKA])[SCDH](?![\w./+-])")


async def closed_with(socket):
    async with asyncio.timeout(60):
        await socket.wait_closed()
    return socket.close_code


async def test_hand_after_hand_the_right_chips_move(site):
    _, players = await seat_players(site.url, 3, stake=7)
    for _ in range(2):
        hand_id = await deal(players)
        before = [player.state["balance"] + player.state["hand"]["wager"] for player in players]
        await asyncio.gather(*(player.play_out() for player in players))
        net = rules.referee(json.loads(players[0].get(f"/hands/{hand_id}.json")))["net"]
        assert players[0].state["hand"]["result"]["chips"] == [7 * cards for cards in net]
        assert [player.state["balance"] for player in players] == [
            chips + 7 * cards for chips, cards in zip(before, net, strict=True)
        ]


async def test_no_frame_or_page_shows_a_card_of_anothers(site):
    code, players = await seat_players(site.url, 4)
    viewers = [*players, await Player(site.url).sign_up().connect(code)]
    hand_id = await deal(players)
    [(dealt, server_seed, seeds)] = site.sql(
        "SELECT deal, server_seed, seeds FROM games_hand WHERE id = ?", hand_id
    )
    [(next_seed,)] = site.sql("SELECT server_seed FROM games_table WHERE code = ?", code)
    secrets = [server_seed, next_seed, *json.loads(seeds)]
    own = [*(set(cards.split()) for cards in json.loads(dealt)), set()]

    for viewer, cards in zip(viewers, own, strict=True):
        await viewer.send("hint", hand=hand_id, step=0)
        await viewer.send("play", hand=hand_id, step=0, cards="3S 2H")
        for path in (
            "/",
            f"/tables/{code}/",
            "/history/",
            "/wallet/",
            f"/hands/{hand_id}/",
            f"/hands/{hand_id}.json",
        ):
            try:
                page = viewer.get(path)
            except urllib.error.HTTPError as error:
                assert path.startswith("/hands/") and error.code < 500
                page = error.read().decode()
            assert set(CARD.findall(page)) <= cards, path
            assert not any(secret in page for secret in secrets), path

    await asyncio.gather(*(player.play_out() for player in players))
    actions = json.loads(players[0].get(f"/hands/{hand_id}.json"))["actions"]
    for viewer, cards in zip(viewers, own, strict=True):
        seen, step, live = set(), 0, False
        for text in viewer.frames:
            if hand := json.loads(text).get("hand"):
                step, live = hand["step"], hand["id"] == hand_id and hand["result"] is None
            if live:
                played = {card for _seat, action in actions[:step] for card in action.split()}
                seen |= set(CARD.findall(text))
                assert seen <= cards | played, text
                assert not any(secret in text for secret in secrets)
        assert seen > cards


async def test_kill_nine_loses_no_acknowledged_move_and_play_goes_on(tmp_path):
    with Site(tmp_path) as site:
        code, players = await seat_players(site.url, 2)
        await deal(players)
        mover = players[players[0].state["hand"]["turn"]]
        move = mover.simple_move() | {"id": "first"}
        await mover.do(**move)
        site.kill()
        site.start()
        for player in players:
            await player.connect(code)
        await mover.do(**move)
        assert (mover.state["hand"]["step"], mover.state["hand"]["pile"]["cards"]) == (1, move["cards"])
        await asyncio.gather(*(player.play_out() for player in players))
        assert sum(player.state["balance"] for player in players) == 100_000
        assert site.manage("audit_ledger").returncode == 0


async def test_beat_times_out_a_turn_with_nobody_connected(site):
    code, players = await seat_players(site.url, 2)
    site.set_table(code, turn_seconds=1)
    hand_id = await deal(players)
    for player in players:
        await player.close()
    async with asyncio.timeout(60):
        while "timeout" not in site.sql("SELECT log FROM games_hand WHERE id = ?", hand_id)[0][0]:
            await asyncio.sleep(0.1)
    assert (await players[0].connect(code)).state["hand"]["step"] >= 1


async def test_a_bot_moves_by_itself_and_a_hint_is_a_legal_play(site):
    _, [player] = await seat_players(site.url, 1)
    await player.do("add_bot", level="hard")
    await deal([player])
    for _ in range(2):
        step = (await player.until(lambda state: state["hand"]["turn"] == 0))["hand"]["step"]
        hint = await player.do("hint", hand=player.state["hand"]["id"], step=step)
        assert hint["cards"] in [*player.state["hand"]["plays"], "pass"] and hint["reason"]
        await player.do(**player.simple_move())
        await player.until(lambda state, step=step: state["hand"]["step"] > step + 1)


async def test_every_bad_frame_gets_one_error_in_the_players_language_and_changes_nothing(site):
    code, [player] = await seat_players(site.url, 1)
    version = player.state["version"]
    for frame in ("", "[]", "{", b"{}", "[" * 3000, '{"type": "sync"}', '{"type": "sync", "id": 7}'):
        assert (await player.send_raw(frame))["code"] == "bad_message"
    assert (await player.send("sit", id="mine"))["code"] == "already_seated"
    assert (await player.send("pass", hand="x", step=0))["code"] == "stale"
    vietnamese = (await player.send("start"))["message"]
    await player.do("sync")
    assert json.loads(player.frames[-2])["version"] == version
    assert sum('"type":"error"' in text for text in player.frames) == 10
    await player.connect(code.lower(), headers={"Accept-Language": "en"})
    assert (await player.send("start"))["message"] == "At least two players must be ready." != vietnamese


async def test_a_socket_needs_the_login_the_origin_and_a_table(site):
    code, [player] = await seat_players(site.url, 1)
    path = f"/ws/tables/{code}/"
    for attempt in (
        Player(site.url).open_socket(path),
        player.open_socket(path, origin="http://elsewhere.example"),
        player.open_socket(path, origin=None),
        player.open_socket("/ws/nothing/"),
    ):
        with pytest.raises(websockets.InvalidStatus, match="403"):
            await attempt
    assert await closed_with(await player.open_socket("/ws/tables/NOSUCH/")) == 4404


@pytest.mark.parametrize("event", ["sign-out", "new password", "ban"])
async def test_sockets_close_on(site, event):
    _, (player, other) = await seat_players(site.url, 2)
    if event == "sign-out":
        player.post("/accounts/logout/")
    elif event == "new password":
        new = PASSWORD + "2"
        player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    else:  # with no push at all: the periodic check finds it
        site.sql("UPDATE accounts_user SET is_active = 0 WHERE username = ?", player.name)
    assert await closed_with(player.socket) == 4401
    await other.until(lambda state: state["seats"][0]["offline"])


async def test_a_player_is_offline_only_when_their_last_tab_closes(site):
    code, (player, other) = await seat_players(site.url, 2)
    second_tab = await player.open_socket(f"/ws/tables/{code}/")
    assert json.loads(await second_tab.recv())["you"] == 0
    await player.close()
    await other.do("sync")
    assert not other.state["seats"][0]["offline"]
    await second_tab.close()
    await other.until(lambda state: state["seats"][0]["offline"])
    await player.connect(code)
    await other.until(lambda state: not state["seats"][0]["offline"])


async def test_a_change_that_was_never_pushed_still_arrives(site):
    code, [player] = await seat_players(site.url, 1)
    site.set_table(code, stake=5)
    await player.until(lambda state: state["table"]["stake"] == 5)


async def test_chat_reaches_the_table_and_those_who_come_later(site):
    code, (player, other) = await seat_players(site.url, 2)
    await player.do("chat", text="chào <b>")
    late = await Player(site.url).sign_up().connect(code)
    for viewer in (other, late):
        [text] = await viewer.wait(lambda viewer=viewer: [text for text in viewer.frames if '"chat"' in text])
        assert json.loads(text)["messages"][0]["text"] == "chào <b>"


async def test_the_lobby_socket_shows_a_new_table(site):
    player = Player(site.url).sign_up()
    async with player.open_socket("/ws/lobby/") as socket, asyncio.timeout(60):
        await socket.recv()
        code = player.open_table(stake=1)
        while code not in (text := await socket.recv()):
            pass
    assert next(t for t in json.loads(text)["tables"] if t["code"] == code)["names"] == [player.name]


async def test_a_table_that_cannot_be_read_does_not_stop_the_poll_for_those_after_it(site):
    (bad, _held), (good, (player, _)) = await seat_players(site.url, 2), await seat_players(site.url, 2)
    site.set_table(bad, house_rules='{"jokers": 2}')
    site.set_table(good, turn_seconds=15)  # No push tells of this.
    await player.until(lambda state: state["table"]["turn_seconds"] == 15)
    site.set_table(bad, house_rules="{}")


async def test_no_form_or_command_chooses_the_cards(site):
    chosen = {"hands": [PLAIN[0], PLAIN[1]], "lead": 0}
    _, players = await seat_players(site.url, 2)
    form = {"stake": 100, "seats": 2, "next_deal": json.dumps(chosen)}
    assert Player(site.url).sign_up().post("/tables/new/", **form).endswith("/tables/new/")
    for player in players:
        await player.do("ready", next_deal=chosen, deal=chosen, policy={"next_deal": chosen})
    await asyncio.gather(*[player.until(lambda state: state["hand"]) for player in players])
    await asyncio.gather(*(player.play_out() for player in players))
    record = json.loads(players[0].get(f"/hands/{players[0].state['hand']['id']}.json"))
    assert record["deal"] != chosen["hands"]
    rules.verify_deal(rules.Record.from_json(record))
