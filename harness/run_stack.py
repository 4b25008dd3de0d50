"""What `scripts/stack` runs."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time

from harness.databases import MissingProgram
from harness.stack import Stack


def main():
    parser = argparse.ArgumentParser(
        "scripts/stack",
        description="Runs PostgreSQL, Redis, Daphne and Celery on free ports until Ctrl-C. Nothing is kept.",
    )
    parser.add_argument("--webs", type=int, default=2, help="Daphnes (2)")
    parser.add_argument("--workers", type=int, default=1, help="Celery workers (1)")
    parser.add_argument("--beats", type=int, default=1, help="Celery beats (1)")
    parser.add_argument("--no-fsync", dest="durable", action="store_false", help="a quicker PostgreSQL")
    parser.add_argument("command", nargs="*", help="after --: run this with DATABASE_URL set, then stop")
    options = vars(parser.parse_args())
    command = options.pop("command")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    chosen = {name: value for name, value in os.environ.items() if name.startswith("TIENLEN_")}
    try:
        with (
            tempfile.TemporaryDirectory(prefix="tienlen-stack-") as folder,
            Stack(folder, **options, **{"TIENLEN_RATE_LIMITS": "on", **chosen}) as stack,
        ):
            if command:
                return subprocess.call(command, env=os.environ | {"DATABASE_URL": stack.database_url})
            _show(stack)
    except KeyboardInterrupt:
        return 130 if command else 0
    except MissingProgram as error:
        return str(error)


def _interrupt(*_):
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the clean-up short.
    raise KeyboardInterrupt


def _show(stack):
    print(f"DATABASE_URL={stack.database_url}\nREDIS_URL={stack.redis_url}\nLogs are in {stack.folder}")
    print("Processes:", ", ".join(f"{name} {pid}" for name, pid in stack.pids.items()))
    for url in stack.urls:
        print(f"Tiến Lên is at {url}/")
    print("Ctrl-C stops it all.", flush=True)
    while True:
        time.sleep(3600)


if __name__ == "__main__":
    sys.exit(main())
