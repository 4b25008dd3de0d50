"""A real `manage.py serve` on a free port, with a data folder of its own."""

import fcntl
import hashlib
import json
import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def free_port():
    """Below the ports that the system hands out, so that no client takes it while its server is down."""
    while True:
        port = 10_100 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, seconds=60, what="a condition"):
    """Returns the first true value of `condition()`."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"Waited {seconds} s for {what}."
        time.sleep(0.05)
    return value


class Manageable:
    """Runs the product's commands beside a running site. It needs `program`, `folder` and `environment`."""

    program = (sys.executable, ROOT / "manage.py")

    def manage(self, *args):
        command = [*self.program, *args]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)

    def migrate(self):
        migrated = self.manage("migrate", "--no-input")
        assert migrated.returncode == 0, migrated.stderr

    def shell(self, code):
        """Runs Python with Django set up. Returns what it printed."""
        done = self.manage("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def call(self, path, *args):
        """Calls the function at a dotted path in such a shell. Returns its result, by way of JSON."""
        module = path.rpartition(".")[0]
        return json.loads(self.shell(f"import json, {module}; print(json.dumps({path}(*{args!r})))"))


class Site(Manageable):
    """Keyword arguments are environment variables, such as `TIENLEN_TURN_SECONDS="3"`."""

    def __init__(self, folder, *, program=Manageable.program, serve=(), **environment):
        self.program = program
        self.serve = serve  # more arguments for `serve`
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("TIENLEN_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {
            "TIENLEN_DATA": str(self.folder),
            "TIENLEN_RATE_LIMITS": "off",
            "TIENLEN_BACKGROUND_REVIEWS": "0",
            **environment,
        }
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def prepare(self):
        """Spares a new site the seconds that `migrate` and collecting its static files would take."""
        database = self.folder / "tienlen.sqlite3"
        if "DATABASE_URL" not in self.environment and not database.exists():
            database.write_bytes(blank_database())
        share_static_files(self.folder)
        return self

    def start(self):
        if self.program == Manageable.program:  # An installed package does both for itself.
            self.prepare()
        command = [*self.program, "serve", "--port", str(self.port), *self.serve]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        wait_for(self._answers, 120, "the server")

    def _answers(self):
        assert self.process.poll() is None, self.log()
        # The header spares a site behind a proxy its redirect to HTTPS.
        request = urllib.request.Request(
            f"{self.url}/i18n/catalog.js", headers={"X-Forwarded-Proto": "https"}
        )
        try:
            with urllib.request.urlopen(request, timeout=60):
                return True
        except OSError:
            return False

    def kill(self):
        """`kill -9`."""
        self.process.kill()
        self.process.wait()

    def log(self):
        return (self.folder / "server.log").read_text()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / "tienlen.sqlite3", timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()

    def set_table(self, code, **columns):
        """Rewrites a table's row in this test's own database."""
        changes = "".join(f"{name} = ?, " for name in columns)
        self.sql(
            f"UPDATE games_table SET {changes} version = version + 1, seating_version = version + 1"
            " WHERE code = ?",
            *columns.values(),
            code,
        )

    def set_deal(self, code, deal, lead=0):
        """Chooses the cards of the table's next hand. The audit will object to them."""
        self.set_table(code, next_deal=json.dumps({"hands": deal, "lead": lead}))


def share_static_files(folder):
    """Collecting takes most of a second, so the sites that one process starts do it once between them."""
    link = folder / "static"
    if not link.exists():
        link.unlink(missing_ok=True)  # It may point to the folder of a process that has ended.
        link.symlink_to(_static_folder().name)


@cache
def _static_folder():
    return tempfile.TemporaryDirectory(prefix="tienlen-static-")


@cache
def blank_database():
    """The bytes of a migrated SQLite file."""
    return made_once("sqlite3", _migrated)


def made_once(kind, make):
    """The bytes of a blank database. One run's processes share them, if `BLANK_DATABASES` names a folder."""
    if "BLANK_DATABASES" not in os.environ:
        return make()
    files = sorted(ROOT.glob("*/migrations/*.py"))
    migrations = b"".join(file.name.encode() + file.read_bytes() for file in files)
    shared = Path(os.environ["BLANK_DATABASES"], f"{hashlib.sha256(migrations).hexdigest()}.{kind}")
    with shared.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not shared.stat().st_size:
            file.write(make())
        file.seek(0)
        return file.read()


def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.migrate()
        site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return (site.folder / "tienlen.sqlite3").read_bytes()
