"""The production stack on free loopback ports: `scripts/stack`, and tests across real processes.

    with Stack(folder, webs=2, TIENLEN_TURN_SECONDS="5") as stack:
        stack.kill("web0")
        stack.start("web0")

The processes are named postgres, redis, web0…, worker0… and beat0…. Each logs to NAME.log in the folder.
"""

import os
import sys
import urllib.error
import urllib.request
from pathlib import Path

import psycopg

from harness.databases import Postgres, Redis, fill_with_blank
from harness.processes import Process
from harness.server import Manageable, free_port, is_listening, share_static_files, wait_for

SERVERS = ("postgres", "redis")
CELERY = [sys.executable, "-m", "celery", "-A", "tienlen_site"]


class Stack(Manageable):
    """With no webs, workers or beats, it is the two servers and an empty database.

    With `started=False`, migrating and starting the product are left to the caller.
    Upper-case keyword arguments are environment variables of the product's processes.
    """

    def __init__(self, folder, *, webs=2, workers=1, beats=1, durable=True, started=True, **environment):
        self.started = started
        self.folder = Path(folder).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.redis = Redis(self.folder / "redis.log")
        self.postgres = Postgres(self.folder / "postgres.log", durable)
        self.database_url, self.redis_url = self.postgres.url(), self.redis.url
        self.processes = {"postgres": self.postgres, "redis": self.redis}
        self.urls = []  # of web0, web1…

        ours = ("TIENLEN_", "DJANGO_", "PROMETHEUS_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis_url,
            "TIENLEN_DATA": str(self.folder),
            "TIENLEN_RATE_LIMITS": "off",
            "TIENLEN_BACKGROUND_REVIEWS": "0",
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        for number in range(webs):
            self._add_web(f"web{number}", free_port())
        for number in range(workers):
            options = ["--concurrency", "2", "--hostname", f"worker{number}@localhost"]
            self._add_celery(f"worker{number}", ["worker", *options], "Worker ready for the queue celery")
        for number in range(beats):
            self._add_celery(f"beat{number}", ["beat"], "Beat ready")

    def _add_web(self, name, port):
        self.urls.append(f"http://127.0.0.1:{port}")
        command = [sys.executable, "-m", "daphne", "-v", "0", "-p", port, "tienlen_site.asgi:application"]
        self.add(name, command, lambda: is_listening(port))

    def _add_celery(self, name, arguments, sign):
        self.add(name, [*CELERY, *arguments], lambda: sign in self.processes[name].log(this_run=True))

    def add(self, name, command, ready, **environment):
        """Registers one more process, with the product's environment."""
        log = self.folder / f"{name}.log"
        self.processes[name] = Process(command, log, ready, env=self.environment | environment)

    def __enter__(self):
        try:
            self.start(*SERVERS)
            self.postgres.create_database("tienlen")
            if self.started and (product := [name for name in self.processes if name not in SERVERS]):
                fill_with_blank(self)
                share_static_files(self.folder)
                self.start(*product)
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for name, process in reversed(self.processes.items()):
            # The product is made to be killed. PostgreSQL must free its shared memory.
            process.stop() if name in SERVERS else process.kill()
        self.postgres.remove()

    @property
    def url(self):
        return self.urls[0]

    @property
    def pids(self):
        """Of the running processes, by name."""
        return {name: pid for name, process in self.processes.items() if (pid := process.pid)}

    def start(self, *names, wait=True):
        for name in names:
            self.processes[name].launch()
        for name in names if wait else ():
            self.processes[name].wait_until_ready()

    def kill(self, *names):
        """`kill -9`, children and all."""
        for name in names:
            self.processes[name].kill()

    def stop(self, name):
        """Stops a process as a service manager would. Returns its exit status."""
        return self.processes[name].stop()

    def restart(self, *names, wait=True):
        self.kill(*names)
        self.start(*names, wait=wait)

    def log(self, name):
        return self.processes[name].log()

    def wait_until_healthy(self):
        wait_for(lambda: all(status_of(f"{url}/healthz") == 200 for url in self.urls), 120, "/healthz")

    def sql(self, statement, *values):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []


def status_of(url):
    """None if nothing answers."""
    try:
        with urllib.request.build_opener().open(url, timeout=60) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None
