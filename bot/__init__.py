"""Multiplayer blackjack for Discord."""

__version__ = "0.2.0"
