"""Throw-away PostgreSQL and Redis servers on loopback, from Debian's or conda-forge's packages."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from harness.processes import Process
from harness.server import free_port, is_listening, made_once


class MissingProgram(RuntimeError):
    pass


def postgres_program(name):
    """All from one folder, because `pg_dump` must not be older than the server."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        raise MissingProgram("PostgreSQL is missing: install `postgresql` from Debian or conda-forge.")
    return str(Path(initdb).resolve().with_name(name))


def fill_with_blank(site):
    """Brings a site's or a stack's empty PostgreSQL database to where `migrate` would.

    Only the first of a run migrates. The others restore its dump, which is far quicker.
    """
    url, migrated_here = site.environment["DATABASE_URL"], False

    def migrate_and_dump():
        nonlocal migrated_here
        site.migrate()
        migrated_here = True
        return subprocess.check_output([postgres_program("pg_dump"), "-Fc", url])

    dump = made_once("dump", migrate_and_dump)
    if not migrated_here:
        subprocess.run([postgres_program("pg_restore"), "-1", "-d", url], input=dump, check=True)


class Postgres(Process):
    """`durable=False` skips the disk flush, which only a power cut would show."""

    def __init__(self, log, durable=True):
        initdb = postgres_program("initdb")
        self.port = free_port()
        self.password = secrets.token_hex(12)
        # Not in the caller's folder, which the unprivileged user may be unable to enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tienlen-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        create = [initdb, "-D", "data", "-U", "tienlen", "--pwfile=password", "-A", "scram-sha-256"]
        create += ["-E", "UTF8", "--locale=C", "--no-sync"]
        if (done := subprocess.run(create, capture_output=True, text=True, **options)).returncode:
            self.remove()
            raise RuntimeError(f"initdb failed:\n{done.stderr}")
        command = [postgres_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        command += ["-c", "max_connections=200", "-c", f"fsync={'on' if durable else 'off'}"]
        super().__init__(command, log, self._answers, stop_signal=signal.SIGINT, **options)

    def url(self, database="tienlen"):
        return f"postgres://tienlen:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url(name)

    def remove(self):
        shutil.rmtree(self.folder, ignore_errors=True)

    def _answers(self):
        try:
            psycopg.connect(self.url("postgres"), connect_timeout=10).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Process):
    """In transaction mode, and wiping each server connection after each transaction."""

    def __init__(self, log, postgres):
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not program:
            raise MissingProgram("PgBouncer is missing: install `pgbouncer`.")
        self.port, self._postgres = free_port(), postgres
        users, config = (postgres.folder / f"pgbouncer{self.port}.{kind}" for kind in ("txt", "ini"))
        users.write_text(f'"tienlen" "{postgres.password}"\n')
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {users}\n"
            "pool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        for file in (users, config):
            file.chmod(0o644)
        super().__init__([program, config], log, lambda: is_listening(self.port), **postgres.options)

    def url(self, database="tienlen"):
        return self._postgres.url(database).replace(f":{self._postgres.port}/", f":{self.port}/")


class Redis(Process):
    """It keeps nothing on disk, so a restart loses all that it held."""

    def __init__(self, log, *options):
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not program:
            raise MissingProgram("Redis is missing: install `redis-server` from Debian or conda-forge.")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", "", "--appendonly", "no"]
        super().__init__([*command, *options], log, lambda: is_listening(self.port), cwd=Path(log).parent)
