"""Reviews on the site: asking for one, the queue, and a player's mistakes over time."""
