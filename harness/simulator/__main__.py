"""python -m harness.simulator --hands 100000"""

import argparse
import sys
import time
import traceback
from collections import Counter

from tqdm import trange

from harness.simulator.runs import run

HANDS_A_SEED = 200

parser = argparse.ArgumentParser(description="Plays hands on a virtual clock and checks every step.")
parser.add_argument("--hands", type=int, default=1000)
parser.add_argument("--seed", type=int, default=0, help=f"the first; each plays {HANDS_A_SEED} hands")
options = parser.parse_args()

counts, faults = Counter(), 0
for seed in trange(options.seed, options.seed + -(-options.hands // HANDS_A_SEED), disable=None):
    try:
        counts += run(seed, HANDS_A_SEED).counts
    except Exception:
        traceback.print_exc()
        faults += 1
for name, count in sorted(counts.items()):
    print(f"{count:>12,} {name}")
print(f"{faults} seeds failed, in {time.process_time():.0f} s of CPU.")
sys.exit(bool(faults))
