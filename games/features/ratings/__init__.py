"""The rating: its arithmetic, its rows, and working it out again from the hands."""
