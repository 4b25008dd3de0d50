"""Two Daphnes, a worker and beat as real processes, on PostgreSQL and Redis, behind the proxy of deploy/."""

import asyncio
import json
import os
import re
import signal
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import AsyncExitStack
from uuid import uuid4

import psycopg
import pytest
from celery import Celery
from redis import Redis
from websockets.asyncio.client import connect

from accounts.tokens.limits import CHANGES
from harness.client import Player, deal, open_socket, open_socket_by_token, play_a_hand
from harness.databases import fill_with_blank, postgres_program
from harness.proxy import Caddy
from harness.server import Site, free_port, is_listening, wait_for
from harness.stack import Stack, status_of
from tests.production.office_cases import TestBackOffice  # noqa: F401
from tests.releases.features import check_features
from tests.support.programs import BadLine, connecting, ending, new_bot_account
from tests.support.releases import RELEASES, SECRET_KEY, copy_of

pytestmark = pytest.mark.postgres
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings", "TIENLEN_RATE_LIMITS": "on"}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack"), durable=False, TIENLEN_METRICS_TOKEN="t", **QUICK) as stack:
        stack.wait_until_healthy()
        yield stack


async def on_two_daphnes(stack):
    host, guest = (Player(url).sign_up() for url in stack.urls)
    code = host.open_table(seats=2, instant_wins="off")
    await host.connect(code)
    await (await guest.connect(code)).do("sit")
    return host, guest


async def test_players_on_different_daphnes_play_a_hand_and_one_answers_the_metrics_for_both(stack):
    host, guest = players = await on_two_daphnes(stack)
    await deal(players)
    await asyncio.gather(host.play_out(), guest.play_out())
    assert host.state["balance"] + guest.state["balance"] == 100_000
    assert host.state["balance"] == 50_000 + 100 * guest.state["hand"]["result"]["net"][0]
    assert stack.manage("audit_ledger").returncode == 0
    request = urllib.request.Request(f"{stack.url}/metrics", headers={"Authorization": "Bearer t"})
    wait_for(lambda: urllib.request.urlopen(request).read().count(b"tienlen_move_seconds_count") == 2)


async def test_a_program_with_only_a_token_plays_a_hand_across_both_daphnes_and_a_dropped_line(
    stack, tmp_path
):
    host, (_owner, token) = Player(stack.urls[0]).sign_up(), new_bot_account(stack.urls[0])
    code = host.open_table(seats=2, instant_wins="off", programs="on")
    await (await host.connect(code)).do("ready")
    async with (
        BadLine(stack.urls[1], then_url=stack.urls[0]) as line,
        connecting(tmp_path, token, f"{line.url}/tables/{code}/", "--hands", "1") as process,
    ):
        await host.until(lambda state: state["hand"])
        await host.play_out()
        status, output, errors = await ending(process)
    assert status == 0, errors
    assert int(re.search(r"(\S+) chips", output)[1]) == 50_000 - host.state["balance"]
    [(log,)] = stack.sql("SELECT log FROM games_hand WHERE id = %s", host.state["hand"]["id"])
    ids = [command_id for _seat, _action, command_id in log]
    assert line.play_ids[0] == line.play_ids[1] and ids.count(line.play_ids[0]) == 1 and None not in ids
    await host.until(lambda state: state["seats"][1] is None)


async def test_signing_out_on_one_daphne_closes_the_socket_on_the_other(stack):
    host, _guest = await on_two_daphnes(stack)
    host.url = stack.urls[1]
    host.post("/accounts/logout/")
    await asyncio.wait_for(host.socket.wait_closed(), 60)
    assert host.socket.close_code == 4401


async def test_settings_saved_on_one_daphne_reach_the_pages_and_sockets_of_the_other(stack):
    admin, player = await on_two_daphnes(stack)
    stack.sql(
        "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s RETURNING id",
        admin.name,
    )
    seen = dict.fromkeys(["name", "contact", "about", "invitation_code", "announcement"], "")
    seen |= {"relief_chips": 5000, "joining": "anyone"}
    form = {**seen, "seen": json.dumps(seen | {"welcome_chips": None}), "token": uuid4(), "reason": "Tết"}
    async with player.open_socket("/ws/lobby/?announced=0") as lobby:
        assert json.loads(await lobby.recv())["type"] == "lobby"
        admin.post("/admin/change-settings/", **form | {"name": "Hội Bài", "announcement": "Có giải"})
        assert "Hội Bài</title>" in player.get("/rules/")
        async with asyncio.timeout(60):
            while (frame := json.loads(await lobby.recv()))["type"] == "lobby":
                pass
    assert frame == {"type": "announcement", "number": 1, "text": "Có giải"}


async def test_two_daphnes_share_a_tokens_limit_and_its_end(stack):
    player = Player(stack.urls[1]).sign_up()
    token = player.make_token()

    def post_nothing(url):
        request = urllib.request.Request(f"{url}/api/v1/tables", b"{}", {"Authorization": f"Bearer {token}"})
        with pytest.raises(urllib.error.HTTPError) as raised:
            urllib.request.urlopen(request)
        return raised.value.code

    statuses = [post_nothing(stack.urls[number % 2]) for number in range(CHANGES + 2)]
    assert statuses == [400] * CHANGES + [429] * 2
    async with open_socket_by_token(stack.urls[0], "/ws/lobby/", token) as socket:
        await socket.recv()
        revoking = re.search(r"/accounts/tokens/\d+/revoke/", player.get("/accounts/tokens/"))[0]
        player.post(revoking, form_at="/accounts/tokens/")
        await asyncio.wait_for(socket.wait_closed(), 60)
        assert socket.close_code == 4401


async def test_without_redis_players_sign_up_and_move_and_the_settlement_follows_its_return(stack):
    stack.kill("redis")
    try:
        host, guest = players = await on_two_daphnes(stack)
        await deal(players)
        await players[host.state["hand"]["turn"]].do(**players[host.state["hand"]["turn"]].simple_move())
        await asyncio.gather(*(player.until(lambda state: state["hand"]["step"] == 1) for player in players))
    finally:
        stack.start("redis")
    await asyncio.gather(host.play_out(), guest.play_out())
    assert "chips" in host.state["hand"]["result"]


def test_a_worker_that_holds_a_task_outlives_redis(stack):
    def has_swept(since):
        assert "worker0" in stack.pids, stack.log("worker0")
        return stack.sql("SELECT 1 FROM games_pulse WHERE name = 'clock' AND at > %s", since)

    with (
        Celery(broker=stack.redis_url, set_as_current=False) as app,
        Redis.from_url(stack.redis_url) as redis,
    ):
        task = app.send_task("games.gather", countdown=3600)
        wait_for(lambda: task.id in str(redis.hvals("unacked")))
    losses = stack.log("worker0").count("Connection to broker lost")
    stack.kill("redis")
    wait_for(lambda: stack.log("worker0").count("Connection to broker lost") > losses)
    stack.start("redis")
    started = time.time()
    wait_for(lambda: has_swept(started + 1))


def test_a_full_redis_stops_neither_signing_up_nor_the_worker(stack):
    with (
        Redis.from_url(stack.redis_url) as redis,
        Celery(broker=stack.redis_url, set_as_current=False) as app,
    ):
        os.kill(stack.pids["worker0"], signal.SIGSTOP)
        try:
            for _ in range(2):  # It takes them only when Redis is full, and must then note that it has.
                app.send_task("games.gather")
            redis.config_set("maxmemory", 1)
            os.kill(stack.pids["worker0"], signal.SIGCONT)
            player = Player(stack.url).sign_up()
            assert player.name in player.get("/me/")
            wait_for(lambda: "maxmemory" in stack.log("worker0"))
        finally:
            redis.config_set("maxmemory", 0)
    since = time.time()
    wait_for(lambda: stack.sql("SELECT 1 FROM games_pulse WHERE name = 'clock' AND at > %s", since + 1))


async def test_a_restored_dump_is_noticed_and_passes_the_audit_with_its_guards(stack, tmp_path):
    players = await on_two_daphnes(stack)
    hand_id = await deal(players)
    dump, restored = tmp_path / "backup.dump", stack.postgres.create_database("restored")
    subprocess.run([postgres_program("pg_dump"), "-Fc", "-f", dump, stack.database_url], check=True)
    subprocess.run([postgres_program("pg_restore"), "--no-owner", "-d", restored, dump], check=True)
    await asyncio.gather(*(player.play_out() for player in players))
    # The site's role need not be a superuser.
    assert stack.sql("SELECT has_function_privilege('public', 'pg_control_system()', 'execute')") == [(True,)]

    said = Site(tmp_path, DATABASE_URL=restored).shell(
        f"""
from django.core.management import call_command
from games.models import Hand
from tienlen_site.process import startup
print(startup._problem())
call_command("migrate", verbosity=0)
print(startup._problem(), Hand.objects.get(pk="{hand_id}").voided)
call_command("audit_ledger")
"""
    )
    before, _noticed, _count, after, audit = said.splitlines()
    assert "restored from a dump: run `tienlen migrate`" in before and after == "None True"
    assert audit.startswith("All agree") and " 0 postings" not in audit


async def test_a_site_moves_from_sqlite_to_postgresql_whole_and_plays_on(stack, tmp_path):
    commands = "from django.core.management import call_command as run"
    old = copy_of(RELEASES[-1], tmp_path / "old")
    audit = old.shell(f"{commands}; run('migrate', verbosity=0); run('audit_ledger')").splitlines()[-1]
    url = stack.postgres.create_database("moved")
    new = Site(tmp_path / "new", DATABASE_URL=url, TIENLEN_SECRET_KEY=SECRET_KEY)
    fill_with_blank(new)
    with psycopg.connect(url) as database:  # One missing migration shows that the import migrates first.
        database.execute("DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
    file = str(old.folder / "tienlen.sqlite3")
    assert new.manage("import_sqlite", file).returncode == 0
    assert new.manage("audit_ledger").stdout.strip() == audit
    assert "already has players" in new.manage("import_sqlite", file).stderr
    with new:
        await play_a_hand(new.url)
        check_features(RELEASES[-1], new.url)
    reversing = "from harness.seeding import reverse_the_rest; print(reverse_the_rest())"
    amounts, audit = new.shell(f"{commands}; {reversing}; run('audit_ledger')").splitlines()
    assert amounts == "[[7], [7]]" and audit.startswith("All agree")


async def test_behind_the_proxy_play_is_over_tls_with_secure_cookies(stack, tmp_path, monkeypatch):
    web = free_port()
    daphne = [*stack.processes["web0"].command[:-2], web, "tienlen_site.asgi:application"]
    stack.add("proxied", daphne, lambda: is_listening(web), TIENLEN_BEHIND_PROXY="on")
    stack.processes["caddy"] = caddy = Caddy(tmp_path, web)
    stack.start("proxied", "caddy")
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.root_certificate))
    url = caddy.url
    wait_for(lambda: status_of(f"{url}/healthz") == 200)

    host, _guest = await play_a_hand(url)
    assert {cookie.name for cookie in host.cookies if cookie.secure} >= {"sessionid", "csrftoken"}
    assert "max-age=31536000" in host.http.open(url).headers["Strict-Transport-Security"]
    with pytest.raises(urllib.error.HTTPError, match="404"):
        host.http.open(urllib.request.Request(f"{url}/metrics", headers={"Authorization": "Bearer t"}))
    monkeypatch.setitem(stack.environment, "SSL_CERT_FILE", str(caddy.root_certificate))
    checked = stack.manage("doctor", url)
    assert (checked.returncode, checked.stdout.count("ok  ")) == (0, 6), checked


def test_the_proxy_passes_over_a_frozen_daphne(stack, tmp_path, monkeypatch):
    stack.processes["two"] = caddy = Caddy(tmp_path, *(url.rpartition(":")[2] for url in stack.urls))
    stack.start("two")
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.root_certificate))
    os.kill(stack.pids["web1"], signal.SIGSTOP)
    try:
        frozen = stack.urls[1].removeprefix("http://")
        wait_for(lambda: re.search(rf"request failed.*{frozen}", caddy.log()))
        for number in range(20):  # Half of these would go to the frozen one.
            wait_for(lambda number=number: status_of(f"{caddy.url}/livez?{number}") == 200, 30)
    finally:
        os.kill(stack.pids["web1"], signal.SIGCONT)
        stack.kill("two")


async def test_the_proxy_sends_a_tables_players_to_one_daphne(stack, tmp_path):
    tables = stack.call("harness.seeding.open_tables", [(4, 0)] * 4)
    caddy = Caddy(tmp_path, *(url.rpartition(":")[2] for url in stack.urls))
    async with AsyncExitStack() as held:
        held.enter_context(caddy)
        tls = ssl.create_default_context(cafile=caddy.root_certificate)
        for code, users in tables.items():
            for user in users:
                address = f"wss://localhost:{caddy.port}/ws/tables/{code}/?user={user['id']}"
                cookie = {"Cookie": f"sessionid={user['session']}"}
                socket = connect(address, ssl=tls, origin=caddy.url, additional_headers=cookie)
                await (await held.enter_async_context(socket)).recv()
            seats = f"FROM games_seat s JOIN games_table t ON t.id = s.table_id WHERE code = '{code}'"
            wait_for(lambda seats=seats: not stack.sql(f"SELECT 1 {seats} AND server = ''"))
            assert len(stack.sql(f"SELECT DISTINCT server {seats}")) == 1


async def test_the_proxy_parts_pages_from_sockets_until_one_kind_is_down(stack, tmp_path, monkeypatch):
    def served_by(code):
        seats = f"FROM games_seat s JOIN games_table t ON t.id = s.table_id WHERE code = '{code}'"
        return wait_for(lambda: stack.sql(f"SELECT server {seats} AND server != ''"))

    async def socket_through(url):
        code, [user] = tables.popitem()
        async with open_socket(url, f"/ws/tables/{code}/", f"sessionid={user['session']}") as socket:
            await socket.recv()
            return served_by(code)

    tables = stack.call("harness.seeding.open_tables", [(1, 1)] * 4)
    sockets, pages = (url.rpartition(":")[2] for url in stack.urls)
    servers = [await socket_through(url) for url in stack.urls]
    with Caddy(tmp_path, sockets, page_ports=[pages]) as caddy:
        monkeypatch.setenv("SSL_CERT_FILE", str(caddy.root_certificate))
        assert await socket_through(caddy.url) == servers[0]
        stack.kill("web0")
        try:
            assert await socket_through(caddy.url) == servers[1]
            # A POST never goes to the other kind, so this answer is from the Daphne for pages.
            assert status_of(urllib.request.Request(f"{caddy.url}/api/v1/tables", b"{}")) == 401
        finally:
            stack.start("web0")


def test_one_worker_command_does_slow_work_in_a_child_that_it_replaces_and_that_ends_with_it(stack):
    def slow_workers():
        return [one for one in stack.processes["worker0"].family() if "--queues=slow" in one.cmdline()]

    def has_ticked():
        since = time.time()
        return wait_for(
            lambda: stack.sql("SELECT 1 FROM games_pulse WHERE name = 'clock' AND at > %s", since)
        )

    Player(stack.url).sign_up()
    [first] = wait_for(slow_workers)
    first.suspend()  # as in a task that takes hours
    stack.sql("UPDATE accounts_user SET date_joined = '2020-01-01'")
    # There are two, because the stopped worker may have asked for the first.
    stack.shell("from tienlen_site.tasks import daily_chores; daily_chores.delay(); daily_chores.delay()")
    assert has_ticked() and "The daily audit" not in stack.log("worker0")
    first.kill()
    wait_for(lambda: "The daily audit found" in stack.log("worker0"))
    [second] = slow_workers()
    os.kill(stack.pids["worker0"], signal.SIGKILL)
    wait_for(lambda: not second.is_running() or second.status() == "zombie")
    stack.start("worker0")


def test_healthz_fails_without_the_database_and_every_process_stops_on_sigterm(stack):
    stack.stop("postgres")
    assert status_of(f"{stack.url}/healthz") == 503
    stack.start("postgres")
    stack.wait_until_healthy()
    assert [stack.stop(name) for name in ("web0", "worker0", "beat0")] == [0, 0, 0]
