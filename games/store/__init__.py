"""Keeps tables: it loads one, runs a step of `games.play` under its lock, and saves what happened."""
