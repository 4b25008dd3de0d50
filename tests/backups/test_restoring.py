"""`restore`, from a running site's backup to another running site."""

import asyncio
import lzma
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from harness.client import Player, deal, seat_players
from harness.server import Site, wait_for
from tests.support.game import make_user
from tests.support.releases import RELEASES
from tienlen_site import environment, secret_keys
from tienlen_site.operations import restore_detection, restoring

pytestmark = pytest.mark.sqlite
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings"}


async def test_a_backup_taken_in_mid_hand_restores_into_an_empty_folder(tmp_path):
    file, new = str(tmp_path / "backup"), Site(tmp_path / "new", **QUICK)
    with Site(tmp_path / "old", **QUICK) as old:
        guest = Player(old.url, "Bé Na")
        guest.post("/accounts/guest/", username=guest.name)
        code, players = await seat_players(old.url, 2)
        hand_id = await deal(players)
        assert old.manage("backup", file).returncode == 0
        await asyncio.gather(*(player.play_out() for player in players))
        lost_id = await deal(players)
        [(known,)] = old.sql("SELECT server_seed FROM games_hand WHERE id = ?", lost_id)
        refused = old.manage("restore", file)
        assert refused.returncode == 1 and "The site is running" in refused.stderr

    restored = new.manage("restore", file)
    assert restored.returncode == 0 and "every wager returned: 1." in restored.stdout, restored.stderr
    assert (new.folder / "secret_key").read_text() == (old.folder / "secret_key").read_text()
    with new:
        for player in (guest, *players):
            player.url = new.url
        assert f'data-account="{guest.id}"' in guest.get("/") and guest.id
        for player in players:
            state = (await player.connect(code)).state
            assert (state["hand"]["id"], state["hand"]["voided"], state["balance"]) == (hand_id, True, 50_000)
        wait_for(lambda: list(new.folder.glob("backups/nightly-*.sqlite3")), what="its first own backup")
        next_id = await deal(players)
        assert new.sql("SELECT server_seed FROM games_hand WHERE id = ?", next_id) != [(known,)]
    assert new.manage("audit_ledger").stdout.startswith("All agree: 2 hands")


@pytest.fixture
def file(data, settings):
    """A backup of one player under the key "old". The site in `data` has two, and the key "new"."""
    settings.SECRET_KEY = "old"
    call_command("backup", data / "file")
    settings.SECRET_KEY = "new"
    secret_keys.replace(data, "new")
    make_user()
    call_command("backup_sqlite", data / "tienlen.sqlite3")
    name = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = data / "tienlen.sqlite3"
    yield data / "file"
    connection.close()
    connection.settings_dict["NAME"] = name


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def players_in(file):
    return len(sql(file, "SELECT id FROM accounts_user"))


def accepted_keys(data):
    key = environment.stored_secret(data)
    return {key, *secret_keys.accepted(data, key)}


def from_a_newer_release(file):
    sql(file, "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', 0)")


@pytest.mark.parametrize(
    ("spoil", "line"),
    [
        (Path.unlink, "There is no file"),
        (lambda file: file.write_text(""), "not a backup"),
        (lambda file: file.write_text("PGDMP and so on"), "not a backup"),
        (lambda file: sql(file, "DELETE FROM django_migrations WHERE app = 'games'"), "not a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "cut short"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8192] + b"\xff" * 8192), "is damaged"),
        (from_a_newer_release, "newer release"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(data, file, spoil, line):
    def contents():
        return {
            path: path.is_dir() or path.read_bytes() for path in data.rglob("*") if path.suffix != ".lock"
        }

    spoil(file)
    before = contents()
    with pytest.raises(CommandError, match=line):
        call_command("restore", file)
    assert contents() == before


def test_a_first_admins_link_does_not_come_back(data, file):
    sql(file, "INSERT INTO backoffice_firstadminkey VALUES (1, 'used since')")
    restoring.run(file)
    assert sql(data / "tienlen.sqlite3", "SELECT * FROM backoffice_firstadminkey") == []


def test_it_is_refused_while_any_process_has_the_database_open(data, file):
    with closing(sqlite3.connect(data / "tienlen.sqlite3")) as daphne:
        daphne.execute("PRAGMA journal_mode=WAL")
        daphne.execute("SELECT * FROM accounts_user").fetchall()
        with pytest.raises(CommandError, match="is running"):
            call_command("restore", file)


def test_what_was_there_is_kept_with_its_key_and_the_commits_in_its_log(data, file):
    database, log = data / "tienlen.sqlite3", data / "tienlen.sqlite3-wal"
    with closing(sqlite3.connect(database, isolation_level=None)) as killed:
        killed.executescript("PRAGMA journal_mode=WAL; UPDATE accounts_user SET email = 'in the log'")
        left = database.read_bytes(), log.read_bytes()
    database.write_bytes(left[0])
    log.write_bytes(left[1])
    kept = restoring.run(file).kept
    assert sql(database, "SELECT email FROM accounts_user") == [("",)] and accepted_keys(data) == {"old"}
    assert sql(kept, "SELECT email FROM accounts_user") == [("in the log",)] * 2
    assert sql(kept, "SELECT key FROM backup_secret_keys") == [("new",)]


@pytest.mark.parametrize("damage", [lambda whole: b"rubbish" * 1000, lambda whole: whole[:100_000]])
def test_a_damaged_database_is_kept_as_it_is(data, file, damage):
    database = data / "tienlen.sqlite3"
    database.write_bytes(damaged := damage(database.read_bytes()))
    with tarfile.open(restoring.run(file).kept) as kept:
        assert kept.extractfile("tienlen.sqlite3").read() == damaged and "secret_key" in kept.getnames()
    assert players_in(database) == 1


def test_under_another_key_in_the_environment_the_backups_is_accepted_until_that_changes(
    data, file, monkeypatch, capsys
):
    monkeypatch.setenv("TIENLEN_SECRET_KEY", "new")
    call_command("restore", file)
    assert "TIENLEN_SECRET_KEY is not the backup's" in capsys.readouterr().out
    assert (secret_keys.accepted(data, "new"), secret_keys.accepted(data, "newer")) == (["old"], [])
    keys = "from django.conf import settings; print(settings.SECRET_KEY_FALLBACKS)"
    assert Site(data, TIENLEN_SECRET_KEY="new").shell(keys) == "['old']"


@pytest.mark.parametrize("target", ["restored_keys.json", "tienlen.sqlite3", "secret_key"])
def test_cut_off_at_any_step_the_database_in_place_has_its_key(data, file, monkeypatch, target):
    replace = Path.replace

    def die(path, to):
        if to == data / target:
            raise KeyboardInterrupt
        return replace(path, to)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", die)
        restoring.run(file)
    assert {1: "old", 2: "new"}[players_in(data / "tienlen.sqlite3")] in accepted_keys(data)


def test_an_old_releases_bare_file_restores(data, file, capsys):
    file.write_bytes(lzma.decompress((RELEASES[1] / "tienlen.sqlite3.xz").read_bytes()))
    call_command("restore", file)
    call_command("audit_ledger")
    said = capsys.readouterr().out
    assert "returned: 1." in said and "copy the old site's secret_key" in said and "All agree" in said
    assert accepted_keys(data) == {"new"}


def test_a_backup_that_was_copied_into_place_is_not_served_until_it_is_restored(file, data):
    restore_detection.check()
    connection.close()
    (database := data / "tienlen.sqlite3").write_bytes(file.read_bytes())
    with pytest.raises(environment.CannotStart, match=f"tienlen restore {database}"):
        restore_detection.check()
    call_command("restore", database)
    restore_detection.check()
    assert (data / "secret_key").read_text().strip() == "old"
