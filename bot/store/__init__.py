"""SQLite: the numbered migrations and every line of SQL."""

from bot.store.database import Database, Unavailable
from bot.store.file.errors import StoreError

__all__ = ["Database", "StoreError", "Unavailable"]
