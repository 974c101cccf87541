"""The text of replies to commands and buttons."""
