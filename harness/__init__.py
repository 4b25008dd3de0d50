"""What tests and benchmarks share: process launchers, scripted players and seeded data."""
