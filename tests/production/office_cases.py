"""The back office across two Daphnes. test_stack.py runs these on its stack."""

import asyncio
import json
import re
from datetime import datetime, timedelta
from urllib.error import HTTPError
from uuid import uuid4

import pytest

from harness.client import PASSWORD, deal, seat_players
from tests.production.office import Staff, at_once, newest, page_of


def noticed(kind):
    return lambda state: (notice := state["table"]["notice"]) and notice["kind"] == kind


async def hold(players, *chips):
    for player, balance in zip(players, chips, strict=True):
        await player.until(lambda state, balance=balance: state["balance"] == balance)


async def frame_where(socket, condition):
    async with asyncio.timeout(60):
        while not condition(frame := json.loads(await socket.recv())):
            pass
    return frame


class TestBackOffice:
    """Players are on the second Daphne. The first member of staff is on the first."""

    @pytest.fixture(scope="class")
    @classmethod
    def staff(cls, stack):
        return Staff(stack, 0), Staff(stack, 1)

    @pytest.fixture
    async def players(self, stack):
        _code, players = await seat_players(stack.urls[1], 2)
        yield players
        for player in players:
            await player.close()

    async def test_chips_and_a_new_name_reach_the_other_daphne(self, stack, staff, players):
        an, binh = players
        staff[0].act("grant", players=f"{an.name}\n{binh.name}", amount="5k")
        grant = newest(stack, "ledger_posting")
        await hold(players, 55_000, 55_000)
        staff[0].act("deduct", players=binh.name, amount="51k")
        await hold(players, 55_000, 4_000)
        staff[0].act(f"{grant}/reverse")
        await hold(players, 50_000, 4_000)
        staff[0].act(f"{page_of(stack, binh)}/rename", username=f"Bình {binh.name}")
        await an.until(lambda state: state["seats"][1]["name"] == f"Bình {binh.name}")

    async def test_what_is_done_to_a_table_reaches_the_other_daphne(self, stack, staff, players):
        (an, binh), table = players, newest(stack, "games_table")
        staff[0].act(f"games/hand/{await deal(players)}/void-hand", reason="lỗi")
        assert (await an.until(noticed("voided")))["table"]["notice"]["reason"] == "lỗi"
        await hold(players, 50_000, 50_000)
        staff[0].act(
            f"{table}/change-table", stake="200", size=3, turn_seconds=an.state["table"]["turn_seconds"]
        )
        await binh.until(lambda state: state["table"]["stake"] == 200)
        staff[0].act(f"{table}/{page_of(stack, binh).split('/')[-1]}/remove-player")
        await binh.until(lambda state: state["you"] is None)
        staff[0].act(f"{table}/close-table")
        await an.until(lambda state: state["table"]["phase"] == "closed")

    async def test_sanctions_and_their_lifting_reach_the_other_daphne(self, stack, staff, players):
        (an, binh), page = players, page_of(stack, players[1])
        for action, code in (("mute", "muted"), ("unmute", None)):
            staff[0].act(f"{page}/{action}")
            assert (await binh.send("chat", text="chào")).get("code") == code
        await an.do("report", message=int(newest(stack, "games_chatmessage").split("/")[-1]))
        staff[0].act(f"{newest(stack, 'games_chatreport')}/uphold-report")
        assert (await binh.send("chat", text="chào"))["code"] == "muted"

        staff[0].act(f"{page}/suspend")
        await binh.until(lambda state: state["you"] is None)
        assert (await binh.send("sit"))["code"] == "suspended"
        staff[0].act(f"{page}/unsuspend")
        await binh.do("sit")
        await an.until(lambda state: state["seats"][1])

        staff[0].act(f"{page}/ban")
        await asyncio.wait_for(binh.socket.wait_closed(), 60)
        assert binh.socket.close_code == 4401
        await an.until(lambda state: state["seats"][1] is None)

    async def test_what_is_done_to_an_account_reaches_the_other_daphne(self, stack, staff, players):
        binh, page = players[1], page_of(stack, players[1])
        for action, is_told in (("off-boards", True), ("on-boards", False)):
            staff[0].act(f"{page}/{action}")
            assert ("đã gỡ bạn" in binh.get(f"/players/{binh.name}/")) == is_told
        staff[0].act(f"{page}/set-roles", roles="support")
        assert "Tổng quan" in binh.get("/admin/")
        staff[0].act(f"{page}/set-roles")
        with pytest.raises(HTTPError, match="403"):
            binh.get("/admin/")

        def issue_link():
            staff[0].act(f"{page}/reset-link")
            issued = staff[0].get(f"/admin/reset-links/{newest(stack, 'backoffice_deed').split('/')[-1]}/")
            return re.search(r"/admin/new-password/[-:\w]+/", issued)[0]

        link = issue_link()
        staff[0].act(f"{page}/withdraw-link")
        with pytest.raises(HTTPError, match="403"):
            binh.get(link)
        binh.post(issue_link(), password1=PASSWORD[::-1], password2=PASSWORD[::-1])
        await asyncio.wait_for(binh.socket.wait_closed(), 60)
        assert binh.socket.close_code == 4401

    async def test_what_is_done_to_the_site_reaches_the_other_daphne(self, stack, staff, players):
        an = players[0]
        async with an.open_socket("/ws/lobby/") as lobby:
            staff[0].act("open-table", stake="777", size=4, turn_seconds=an.state["table"]["turn_seconds"])
            await frame_where(lobby, lambda frame: 777 in [table["stake"] for table in frame["tables"]])
            staff[0].act("start-maintenance", reason="nâng cấp")
            try:
                await frame_where(lobby, lambda frame: frame["maintenance"] == {"notice": "nâng cấp"})
                await an.until(lambda state: state["table"]["maintenance"] == {"notice": "nâng cấp"})
            finally:
                staff[0].act("end-maintenance")
            await an.until(lambda state: state["table"]["maintenance"] is None)

        tomorrow = f"{datetime.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"
        staff[0].act("schedule-event", name="Giải Tết", rounds=1, hands=1, starts_at=tomorrow)
        [(code,)] = stack.sql("SELECT code FROM games_event WHERE name = 'Giải Tết'")
        an.post(f"/events/{code}/join/", form_at=f"/events/{code}/")
        assert at_once(stack, staff, f"{newest(stack, 'games_event')}/end-event") == 1
        async with asyncio.timeout(60):
            while json.loads(an.get(f"/events/{code}.json"))["phase"] != "over":
                await asyncio.sleep(0.05)

    async def test_two_staff_at_once_on_different_daphnes_act_once(self, stack, staff, players):
        an, binh = players
        table, both = newest(stack, "games_table"), f"{an.name}\n{binh.name}"
        assert at_once(stack, staff, "grant", players=both, amount="9k", token=uuid4()) == 1
        grant = newest(stack, "ledger_posting")
        assert at_once(stack, staff, "deduct", players=binh.name, amount="55k") == 1
        deduction = newest(stack, "ledger_posting")
        await hold(players, 59_000, 4_000)
        for posting, after in ((grant, 4_000), (deduction, 59_000), (grant, 50_000)):
            assert at_once(stack, staff, f"{posting}/reverse") == 1
            await hold(players, 50_000, after)

        assert at_once(stack, staff, f"games/hand/{await deal(players)}/void-hand") == 1
        await an.until(noticed("voided"))
        await binh.until(noticed("voided"))
        await hold(players, 50_000, 50_000)
        terms = {"stake": 200, "size": 3, "turn_seconds": an.state["table"]["turn_seconds"]}
        assert at_once(stack, staff, f"{table}/change-table", **terms) == 1
        assert at_once(stack, staff, f"{page_of(stack, an)}/set-roles", roles="support") == 1
        await binh.do("chat", text="chào")
        await an.do("report", message=int(newest(stack, "games_chatmessage").split("/")[-1]))
        page = page_of(stack, binh)
        for path in (
            f"{newest(stack, 'games_chatreport')}/uphold-report",
            f"{table}/{page.split('/')[-1]}/remove-player",
            f"{page}/suspend",
            f"{page}/ban",
            f"{table}/close-table",
        ):
            assert at_once(stack, staff, path) == 1, path
        assert at_once(stack, staff, f"{page_of(stack, an)}/rename", username=f"An {an.name}") == 1
        try:
            assert at_once(stack, staff, "start-maintenance") == 1
        finally:
            assert at_once(stack, staff, "end-maintenance") == 1
        assert stack.manage("audit_ledger").returncode == 0
