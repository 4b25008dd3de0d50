"""Double-entry books in whole chips. Knows nothing of cards."""
