"""A table: its phases, the transitions between them, its modes, its queue and its storage."""
