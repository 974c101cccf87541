"""The database as a file: opening, locking, checking, upgrading and copying it."""
