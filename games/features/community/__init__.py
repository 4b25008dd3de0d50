"""Hội: the one page for a player's clubs, events, friends and the leaderboards."""
