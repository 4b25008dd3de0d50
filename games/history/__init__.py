"""Reading the past: hands, standings, statements and exports. Nothing here writes."""
