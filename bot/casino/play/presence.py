"""What any press or command at a table shows, even one that is refused: its player is there."""

from dataclasses import replace

from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table


def matters(table: Table, user: int) -> bool:
    """True if `note_arrival` would change the table."""
    return table.countdown.suspended or table.mode.is_asleep(table, user)


def note_arrival(s: Session, table_id: int, user: int) -> None:
    """Restarts the clock of a suspended table, and wakes a player who was asleep in a match.

    This is an action of its own, so that a refusal of the player's request doesn't undo it.
    """
    before = storage.load_by_id(s, table_id)
    if before is None or not matters(before, user):
        return
    table = replace(before, countdown=replace(before.countdown, suspended=False))
    if table.mode.is_asleep(table, user):
        table = table.mode.after_action(table, user)
    transitions.advance(s, before, table)
