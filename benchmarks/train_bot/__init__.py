"""Trains the hard bot's networks by self-play."""
