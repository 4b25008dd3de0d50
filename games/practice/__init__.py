"""Practice positions: fixed deals that are played without an account or a clock, and never stored."""
