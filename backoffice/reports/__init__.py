"""Read-only questions about the whole site."""
