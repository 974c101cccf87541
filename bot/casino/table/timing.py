"""How long a table waits. A `Timer` only says how long: it starts when its board is shown."""

from bot.casino.table.model import Table, Timer, Wait

GRACE_SECONDS = 8
"""How long into a lobby Deal waits for players from the last round."""
REGULARS_SECONDS = 120
"""How long after a result its players are expected back."""
RESULT_SECONDS = 6
FORM_SECONDS = 10
SIGN_UP_SECONDS = 60
MATCH_BET_SECONDS = 15
ALONE_SECONDS = 600
UNSHOWN_SECONDS = 15 * 60
"""How long a table waits for a board that can't be shown."""
LONG_OUTAGE_SECONDS = 15 * 60
"""An outage is long once it has lasted this much more than a turn."""
TYPING_SECONDS = 15
"""For how long after a match or a season a typed bet may still have been meant for it."""


def turn_timer(table: Table) -> Timer:
    seconds = table.settings.turn_seconds
    if table.alone:
        return Timer(table.version, max(seconds, ALONE_SECONDS))
    return Timer(table.version, seconds, Wait.TURN)


def timers_in_play(before: Table, table: Table) -> tuple[Timer, ...]:
    if table.decision != before.decision or (table.alone and not before.alone):
        return (turn_timer(table),)
    if before.alone and not table.alone:
        # The long timer stays too, so that a newcomer never lengthens the wait.
        return (*table.timers, turn_timer(table))
    return table.timers
