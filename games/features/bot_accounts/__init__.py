"""Bot accounts, which outside programs play."""
