"""Endgames in which one first move goes out whatever the others hold. Pure: no Django and no database."""
