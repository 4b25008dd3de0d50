"""Totals, head-to-heads and leaderboards."""
