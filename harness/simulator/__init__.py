"""Drives `games.play` on a virtual clock, with no database. A seed replays a run exactly."""
