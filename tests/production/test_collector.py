"""What survives a slow collection is not walked again, until memory has grown."""

import subprocess
import sys

from harness.server import ROOT

SCRIPT = """
import gc, weakref
from tienlen_site.process import collector

class Cycle:
    def __init__(self):
        self.me = self

collector.SLOW_SECONDS = -1
collector.configure()
kept = Cycle()
gc.collect()
assert not any(thing is kept for thing in gc.get_objects()), "frozen"

watch = weakref.ref(kept)
del kept
collector.UNFREEZE_SECONDS = 0
gc.collect()
assert watch(), "memory has not grown"

grown = [[] for _ in range(1_000_000)]
assert not watch(), "freed without being asked"
"""


def test_a_frozen_cycle_is_freed_once_memory_has_grown():
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True)
