"""Keeps each table's message up to date, and runs the table's timers."""
