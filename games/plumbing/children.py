"""Python modules as child processes, which give way to live play and end with their parent."""

import os
import runpy
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil


def start(module: str, *arguments: str, niceness: int, **streams: Any) -> "subprocess.Popen[str]":
    """For a module that reads its input. That closes however this process dies, and so ends the child."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        text=True,
        # Not a session: Linux can give each session an equal share, whatever its niceness.
        process_group=0,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows has no niceness.
        **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **streams},
    )
    set_niceness(process, niceness)
    return process


def set_niceness(process: "subprocess.Popen[str]", niceness: int) -> None:
    with suppress(AttributeError, OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, niceness)


def run(module: str, *arguments: str, niceness: int) -> int:
    """For any other module. It runs under this one, which watches the parent for it. Returns its status."""
    with start(__name__, str(os.getpid()), module, *arguments, niceness=niceness, stdout=None) as process:
        return process.wait()


def _end_with(parent: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[psutil.Process(int(sys.argv.pop(1)))], daemon=True).start()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
