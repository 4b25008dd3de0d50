"""The machine that an operator may really have: a full disk, an old SQLite, a Windows code page."""

import resource
import sqlite3
import subprocess
import sys
import time
import tomllib

import pytest
from django.db import connection
from packaging.requirements import Requirement

from games.plumbing import pulses
from harness.server import ROOT, Site, free_port
from harness.stack import status_of
from tests.production.test_starting import refusal
from tienlen_site import environment
from tienlen_site.process import data_folder, startup


def test_a_first_start_that_cannot_write_leaves_no_key_behind(tmp_path):
    site = Site(tmp_path)
    done = subprocess.run(
        [*site.program, "serve"],
        env=site.environment | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    [line] = done.stderr.splitlines()
    assert "TIENLEN_DATA" in line and "File too large" in line
    assert not list(tmp_path.iterdir())


def test_an_empty_key_is_refused(tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(environment.CannotStart, match="is empty"):
        environment.stored_secret(tmp_path)


def test_a_second_serve_on_one_folder_is_refused_and_the_first_goes_on(site):
    assert "Another `serve` is already running" in refusal(site, "serve", "--port", str(free_port()))
    assert status_of(f"{site.url}/livez") == 200


@pytest.mark.sqlite
@pytest.mark.django_db
def test_a_database_that_can_only_be_read_is_refused(settings, tmp_path):
    settings.DATA = tmp_path
    connection.cursor().execute("PRAGMA query_only = ON")
    try:
        with pytest.raises(environment.CannotStart, match="read-only or full"):
            data_folder.claim()
    finally:
        connection.connection.execute("PRAGMA query_only = OFF")


@pytest.mark.sqlite
@pytest.mark.django_db
def test_healthz_blames_what_is_at_fault(client, settings, monkeypatch):
    pulses.web_pulse("web", time.time() + 3600, 0, 0, 0, 0)
    assert "Redis" not in client.get("/healthz").text
    settings.REDIS_URL = "redis://localhost"
    assert "check Redis" in client.get("/healthz").text
    pulses.web_pulse("web", time.time() - 11, 0, 0, 0, 0)
    assert "the database takes no writes" in client.get("/healthz").text
    monkeypatch.setattr("tienlen_site.web.probes.FULL_BYTES", float("inf"))
    assert "TIENLEN_DATA is full" in client.get("/healthz").text


def test_a_sqlite_too_old_for_the_ledger_is_refused(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(environment.CannotStart, match=r"SQLite 3\.35 or newer"):
        startup.check_database()


@pytest.mark.parametrize(
    "command", [("games.rules", "--help"), ("tienlen_site", "shell", "-c", "print('Tiến')")]
)
def test_vietnamese_is_printed_whatever_the_code_page(tmp_path, command):
    variables = Site(tmp_path, PYTHONIOENCODING="cp1252").environment
    assert "Tiến".encode() in subprocess.check_output([sys.executable, "-m", *command], env=variables)


@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64"), ("win32", "ARM64")],
)
def test_on_each_system_every_package_has_one_pin_within_its_bounds(system, machine):
    def there(lines):
        wanted = [Requirement(line) for line in lines if not line.startswith("#")]
        facts = {"sys_platform": system, "platform_machine": machine}
        return [one for one in wanted if not one.marker or one.marker.evaluate(facts)]

    pins = there((ROOT / "requirements.txt").read_text().splitlines())
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins)
    for needed in there(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        assert versions[needed.name] in needed.specifier
