"""Transactions, pushes, queued tasks and pulses. None of it knows of cards."""
