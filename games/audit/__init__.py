"""Checking the ledger and the totals against a replay of every hand."""
