"""A table, as a player may see it, in words and as a picture."""
