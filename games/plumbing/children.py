"""Pure commands of this project as child processes, which give way to live play."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import games


def start(module: str, *arguments: str, niceness: int, stderr: int) -> "subprocess.Popen[str]":
    """With pipes for its input and output. It ends by itself when they close, however this process dies."""
    process = subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=Path(games.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        # Not a session: Linux can give each session an equal share, whatever its niceness.
        process_group=0,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows has no niceness.
    )
    if hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process
