"""The hard bot's engine and networks, which play hundreds of hands at once. Only this package needs NumPy."""

import os

# The matrices are small, so more threads would only burn CPU. NumPy reads these when it is first imported.
for _library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
