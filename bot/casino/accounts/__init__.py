"""A player's chips and statistics, and whether the player may play. Imports no table."""
