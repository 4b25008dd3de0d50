"""The daily deal: everyone plays the same five deals from the same seat against the same bots."""
