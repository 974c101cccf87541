"""A table's board: what players may see, its text and its buttons."""
