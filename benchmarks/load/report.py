"""A run's figures, phase by phase, and the median and the worst of several runs."""

import statistics
from collections.abc import Awaitable, Sequence

Figures = dict[str, float]

FAILED = "phases that failed"
CPU = "server CPU a move (ms)"


class Report:
    def __init__(self) -> None:
        self.figures: Figures = {FAILED: 0}

    async def phase(self, name: str, work: Awaitable[Figures | None]) -> bool:
        """Whether it ended. One that fails is named and counted, and the run goes on."""
        try:
            found = await work or {}
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            print(f"{name} FAILED: {error!r}", flush=True)
            self.figures[FAILED] += 1
            return False
        print(name, flush=True)
        for label, value in found.items():
            print(f"  {label:<52}{_number(value)}", flush=True)
        self.figures |= found
        return True


def summarise(runs: Sequence[Figures]) -> None:
    print(f"\n{f'Of {len(runs)} runs':<54}{'median':>10}{'highest':>10}")
    for label in dict.fromkeys(label for run in runs for label in run):
        values = [run[label] for run in runs if label in run]
        note = "" if len(values) == len(runs) else f"  (only {len(values)} got this far)"
        print(f"  {label:<52}{_number(statistics.median(values))}{_number(max(values))}{note}")


def _number(value: float) -> str:
    return f"{value:>10,{'d' if isinstance(value, int) else '.2f'}}"
