"""Finding or opening a table."""
