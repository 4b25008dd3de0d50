"""Who is at a table: seats, the line, the host, an event's entrants, and who is connected."""
