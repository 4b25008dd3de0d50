"""What an operator relies on: the daily chores, metrics, and the move to PostgreSQL."""
