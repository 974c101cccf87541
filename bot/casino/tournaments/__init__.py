"""Tournaments: starting and stopping one, entering and betting, its standings and its close."""
