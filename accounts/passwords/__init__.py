"""How passwords are hashed, and the links that reset them."""
