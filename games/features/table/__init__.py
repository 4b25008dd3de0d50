"""The table's page. What happens on it comes through `games.live`."""
