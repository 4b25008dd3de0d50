"""Help for players. The text of each topic is a template in templates/help/topics."""
