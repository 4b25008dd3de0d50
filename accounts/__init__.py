"""Players: their names, signing up and in, and closing an account."""
