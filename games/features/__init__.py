"""One folder for each feature. `games.registry` lists them."""
