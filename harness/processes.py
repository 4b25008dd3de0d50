"""Named child processes, each with a log, that can be killed and started again."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from harness.server import ROOT, wait_for


class Process:
    """`ready()` says whether it has started. Other options go to `Popen`."""

    def __init__(self, command, log, ready, *, stop_signal=signal.SIGTERM, **options):
        self.command = [str(word) for word in command]
        self.log_file = Path(log)
        self.ready = ready
        self.stop_signal = stop_signal
        self.options = {"cwd": ROOT, **options}
        self._child = None
        self._log_start = 0

    def __enter__(self):
        self.launch()
        try:
            self.wait_until_ready()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._child.pid if self.running else None

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    def log(self, this_run=False):
        return self.log_file.read_bytes()[self._log_start if this_run else 0 :].decode(errors="replace")

    def launch(self):
        if not self.running:
            with self.log_file.open("ab") as log:
                self._log_start = log.tell()
                streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
                self._child = subprocess.Popen(
                    self.command, start_new_session=True, **streams, **self.options
                )

    def wait_until_ready(self):
        def started():
            if not self.running:
                raise RuntimeError(f"{self.log_file.stem} ended as it started:\n{self.log(this_run=True)}")
            return self.ready()

        wait_for(started, 180, self.log_file.stem)

    def family(self):
        """The process and its descendants. PostgreSQL's each lead a process group of their own."""
        with suppress(psutil.NoSuchProcess):
            if pid := self.pid:
                return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        return []

    def kill(self):
        if pid := self.pid:
            os.kill(pid, signal.SIGSTOP)  # so that it starts no child that we would miss
            self._end(self.family())

    def stop(self, seconds=30):
        """Asks it to end, and kills it if it does not. Returns its exit status."""
        if self.running:
            family = self.family()
            self._child.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(seconds)
            self._end(family)
        return self._child and self._child.returncode

    def _end(self, family):
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._child.wait()
        wait_for(lambda: not any(map(_alive, family)), what=f"the end of {self.log_file.stem}")


def _alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
