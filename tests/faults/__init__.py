"""The fault simulator: see docs/faults.md."""
