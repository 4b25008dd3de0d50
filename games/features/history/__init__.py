"""A player's past: hands, replays, the statement, downloads, and closing the account."""
