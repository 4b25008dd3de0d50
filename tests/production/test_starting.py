"""Starting and stopping the one-process server, and what an operator is told when it cannot start."""

import signal
import socket

import pytest

from harness.client import deal, seat_players
from harness.server import Site, free_port


def refusal(site, *command):
    done = site.manage(*command)
    assert done.returncode == 1
    [line] = (done.stdout + done.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIENLEN_TURN_SECONDS", "half a minute"),
        ("TIENLEN_WELCOME_CHIPS", "-1"),
        ("TIENLEN_RATE_LIMITS", "maybe"),
        ("TIENLEN_ALLOWED_HOSTS", "https://example.com"),
        ("TIENLEN_DATA", "/dev/null/data"),
        ("TIENLEN_EMAIL_URL", "hunter2@localhost"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/db"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{closed}/db"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}/0"),
    ],
)
def test_a_bad_setting_or_an_unreachable_server_gets_one_line_without_the_password(tmp_path, name, value):
    site = Site(tmp_path, **{name: value.format(closed=free_port())})
    line = refusal(site, "serve", "--port", str(site.port))
    assert name in line
    assert "hunter2" not in line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(Site(tmp_path), "serve", "--port", str(taken.getsockname()[1]))


def test_behind_a_proxy_the_deployment_check_is_clean_and_each_site_has_its_own_secret(tmp_path):
    for name in "ab":
        done = Site(tmp_path / name, TIENLEN_BEHIND_PROXY="on").manage(
            "check", "--deploy", "--fail-level=WARNING"
        )
        assert "no issues" in done.stdout
    first, second = tmp_path.glob("*/secret_key")
    assert first.read_text() != second.read_text()
    assert first.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
async def test_it_stops_cleanly_in_mid_hand_and_a_backup_made_meanwhile_restores(tmp_path, stop):
    # A shell starts a background job with Ctrl-C ignored, and the server would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    restored = Site(tmp_path / "restored")
    with Site(tmp_path / "site", DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as site:
        _, players = await seat_players(site.url, 2)
        await deal(players)
        assert site.manage("backup_sqlite", str(restored.folder / "tienlen.sqlite3")).returncode == 0
        site.process.send_signal(stop)
        assert site.process.wait(30) == 0
    assert "Traceback" not in site.log()
    assert restored.manage("audit_ledger").stdout == site.manage("audit_ledger").stdout != ""
