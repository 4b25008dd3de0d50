"""The database backend that `DATABASE_URL` selects. Django looks for its `base` module."""
