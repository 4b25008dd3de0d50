"""A player's own data: downloading it, choosing an avatar, and closing the account."""
