"""Multiplayer blackjack for Discord."""
