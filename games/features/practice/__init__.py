"""Play without an account, chips or a clock: the lesson, the puzzles, and playing on from a finished hand."""
