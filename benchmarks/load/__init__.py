"""The load benchmark: `python -m benchmarks.load`. The method is in docs/performance.md."""
