"""Personal tokens, with which a program plays and reads as its owner."""
