"""Score sheets as pages: the result to share, its hands by players, and each player's past ones."""
