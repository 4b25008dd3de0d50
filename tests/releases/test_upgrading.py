"""An upgrade in mid-hand: the hand is played to its end, and what was queued still runs."""

import asyncio
import json

import pytest
from celery import Celery

from harness.client import Player
from harness.server import wait_for
from harness.stack import Stack
from tests.releases.features import check_features
from tests.support.releases import OUTDATED, RELEASES, SECRET_KEY, copy_into_postgres, copy_of

each_outdated = pytest.mark.parametrize("release", OUTDATED, ids=lambda release: release.name)

PULSE = "name, at, resumed_at, lag, sockets, players, moves"
UNSETTLED = "SELECT count(*) FROM games_hand WHERE settled_at IS NULL"


def table_in(site, phase):
    [(code, hand_id)] = site.sql(f"SELECT code, hand_id FROM games_table WHERE phase = '{phase}'")
    return code, hand_id


async def finish_the_hand(site, release):
    code, hand_id = table_in(site, "playing")
    names = site.sql(
        "SELECT username FROM accounts_user u JOIN games_player p ON p.user_id = u.id"
        f" WHERE hand_id = '{hand_id}'"
    )
    players = [
        Player(site.url, name).resume(site.call("harness.seeding.session_of", name)) for (name,) in names
    ]
    for player in players:
        await player.connect(code)
    assert (players[0].state["hand"]["id"], players[0].state["hand"]["step"]) == (hand_id, 1)
    await asyncio.gather(*(player.play_out() for player in players))
    assert sum(player.state["balance"] for player in players) == 100_000
    record = json.loads(players[0].get(f"/hands/{hand_id}.json"))
    assert record["result"] and record["timed_out"] == []
    assert ("seconds" in record) == (release.name != "1.0")
    wait_for(lambda: site.sql(UNSETTLED) == [(0,)])
    audit = site.manage("audit_ledger")
    assert audit.returncode == 0, audit.stdout


@each_outdated
async def test_on_sqlite(release, tmp_path):
    with copy_of(release, tmp_path) as site:
        await finish_the_hand(site, release)


@each_outdated
@pytest.mark.postgres
async def test_on_postgres_with_tasks_in_the_queue(release, tmp_path):
    with Stack(
        tmp_path / "stack", webs=1, durable=False, started=False, TIENLEN_SECRET_KEY=SECRET_KEY
    ) as stack:
        copy_into_postgres(copy_of(release, tmp_path / "site"), stack)
        # The fixture was made with no server running. A site that was up leaves its clock's pulse behind.
        stack.sql(f"INSERT INTO games_pulse ({PULSE}) VALUES ('clock', 1, 0, 0, 0, 0, '{{}}')")
        with Celery(broker=stack.redis_url, set_as_current=False) as released:
            released.send_task("games.settle", table_in(stack, "settling")[:1])
            released.send_task("games.think", (*table_in(stack, "playing"), 0, 1))
            released.send_task("games.sweep", (0.5,))
        stack.migrate()
        stack.start("worker0")  # Without beat, only the queued tasks can pay the finished hand.
        wait_for(lambda: stack.sql(UNSETTLED) == [(1,)])
        stack.start("web0", "beat0")
        await finish_the_hand(stack, release)
        check_features(release, stack.url)
        assert "Traceback" not in stack.log("worker0")


def test_a_claim_from_1_0_becomes_a_row_of_its_own_and_a_second_one_goes(tmp_path):
    site = copy_of(RELEASES[0], tmp_path)
    [(user_id,)] = site.sql("SELECT id FROM accounts_user WHERE username = 'An'")
    site.sql(
        "UPDATE games_seat SET bot = 'easy', user_id = NULL, claimed_by_id = ? WHERE number = 1", user_id
    )
    site.sql("UPDATE games_table SET notice = ?", json.dumps({"kind": "maintenance"}))
    assert site.manage("migrate").returncode == 0
    assert site.sql("SELECT user_id, number FROM games_seat WHERE claim") == [(user_id, 1)]
    assert site.sql("SELECT DISTINCT notice FROM games_table") == [(None,)]


def test_hands_from_1_0_are_rated_and_a_leaver_is_found_by_their_time_outs(tmp_path):
    site = copy_of(RELEASES[0], tmp_path)
    [(hand_id, log, result)] = site.sql(
        "SELECT id, log, result FROM games_hand WHERE ranked AND house_rules = '{}' AND result IS NOT NULL"
        " AND settled_at IS NOT NULL AND log != '[]' ORDER BY settled_at LIMIT 1"
    )
    log, winner = json.loads(log), json.loads(result)["winner"]
    leaver = next(seat for seat, _, _ in log if seat != winner)
    log = [[seat, action, None if seat == leaver else command] for seat, action, command in log]
    site.sql("UPDATE games_hand SET log = ? WHERE id = ?", json.dumps(log), hand_id)
    assert site.manage("migrate").returncode == 0
    changes = dict(
        site.sql('SELECT seat, "after" - "before" FROM games_ratingchange WHERE hand_id = ?', hand_id)
    )
    assert changes[leaver] < 0 == changes[winner]
    assert site.sql("SELECT seat FROM games_player WHERE hand_id = ? AND from_leavers > 0", hand_id) == [
        (winner,)
    ]
    assert site.manage("audit_ledger").returncode == 0

    rated = site.sql("SELECT * FROM games_rating ORDER BY user_id")
    for table in ("rating", "ratingchange", "meeting"):  # as if killed after the last migration
        site.sql(f"DELETE FROM games_{table}")
    site.sql("UPDATE games_table SET due_at = NULL")  # so that the clock settles no further hand
    with site:
        assert site.sql("SELECT * FROM games_rating ORDER BY user_id") == rated != []
