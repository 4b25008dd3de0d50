"""Seats an outside program at a live table. It is a client: it needs no database and no settings."""
