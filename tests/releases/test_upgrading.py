"""Each release's site opens whole: its hand in play is played to the end, and what was queued still runs."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from celery import Celery

from games import rules
from harness.client import Player
from harness.server import wait_for
from harness.stack import Stack
from tests.releases.features import check_features
from tests.support.releases import RELEASES, SECRET_KEY, copy_into_postgres, copy_of, facts_of

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)

AUDIT = "from django.core.management import call_command; call_command('audit_ledger')"
PULSE = "name, at, resumed_at, lag, sockets, players, moves"
UNSETTLED = "SELECT count(*) FROM games_hand WHERE stake > 0 AND settled_at IS NULL"


def table_in(site, phase):
    [(code, hand_id)] = site.sql(
        f"SELECT code, hand_id FROM games_table WHERE stake > 0 AND phase = '{phase}'"
    )
    return code, hand_id


def signing_in(site):
    """Code for a shell, which prints a session for each player of the hand in play."""
    names = site.sql(
        "SELECT username FROM accounts_user u JOIN games_player p ON p.user_id = u.id"
        f" WHERE hand_id = '{table_in(site, 'playing')[1]}'"
    )
    return f"from harness.seeding import session_of; print(*(session_of(*n) for n in {names}))"


async def finish_the_hand(site, release, sessions):
    code, hand_id = table_in(site, "playing")
    players = [Player(site.url).resume(session) for session in sessions.split()]
    for player in players:
        await player.connect(code)
    assert (players[0].state["hand"]["id"], players[0].state["hand"]["step"]) == (hand_id, 1)
    await asyncio.gather(*(player.play_out() for player in players))
    record = json.loads(players[0].get(f"/hands/{hand_id}.json"))
    assert record["result"] and record["timed_out"] == []
    nets = rules.referee(record)["net"]
    assert [one.state["balance"] for one in players] == [
        50_000 + 100 * nets[one.state["you"]] for one in players
    ]
    assert ("seconds" in record) == (release.name != "1.0")
    wait_for(lambda: site.sql(UNSETTLED) == [(0,)])


def check_audit(site, release):
    audit = site.manage("audit_ledger")
    assert audit.returncode == 0, audit.stdout
    assert audit.stdout.partition(" hands")[0] == facts_of(release)["audit"].partition(" hands")[0]


def migrations_in(file):
    with closing(sqlite3.connect(file)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


async def test_on_sqlite_where_serve_backs_up_and_migrates_by_itself(release, tmp_path):
    site, database = copy_of(release, tmp_path), tmp_path / "tienlen.sqlite3"
    released = migrations_in(database)
    with site:
        await finish_the_hand(site, release, site.shell(signing_in(site)))
        check_features(release, site.url)
        check_audit(site, release)
    backed_up = [migrations_in(file) for file in tmp_path.glob("backups/before-migration-*.sqlite3")]
    assert backed_up == ([] if migrations_in(database) == released else [released])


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
        audit, sessions = stack.shell(f"{AUDIT}; {signing_in(stack)}").splitlines()
        assert audit == facts_of(release)["audit"].strip()
        stack.start("worker0")  # Without beat, only the queued tasks can pay the finished hand.
        wait_for(lambda: stack.sql(UNSETTLED) == [(1,)])
        stack.start("web0", "beat0")
        await finish_the_hand(stack, release, sessions)
        check_features(release, stack.url)
        check_audit(stack, release)
        assert "Traceback" not in stack.log("worker0")
