"""Events: rounds of tables with standings. Their state is rows, and beat drives them."""
