"""The text that only a match has."""
