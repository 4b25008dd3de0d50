"""The database backend without `DATABASE_URL`. Django looks for its `base` module."""
