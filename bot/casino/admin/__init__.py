"""Managers' actions, the history, checking the accounts, and deleting data."""
