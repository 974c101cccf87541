"""Any press or command at a table, even a refused one, wakes its player and the table's clock."""

from dataclasses import replace

from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table


def needs_waking(table: Table, user: int) -> bool:
    """True if `wake` would change the table."""
    return table.countdown.suspended or table.mode.is_asleep(table, user)


def wake(s: Session, table_id: int, user: int) -> None:
    """Restarts the clock of a suspended table, and wakes a player who was asleep in a match.

    This is an action of its own, so that a refusal of the player's request doesn't undo it.
    """
    before = storage.load_by_id(s, table_id)
    if before is None or not needs_waking(before, user):
        return
    table = replace(before, countdown=replace(before.countdown, suspended=False))
    if table.mode.is_asleep(table, user):
        table = table.mode.after_action(table, user)
    transitions.advance(s, before, table)
