"""How long a table waits for a move. A player whom nobody else is waiting for gets longer."""

from dataclasses import replace

from bot.casino.table.countdown import ONLY_PLAYER_SECONDS, Countdown, Timer, Wait
from bot.casino.table.model import Table


def countdown_in_play(before: Table, table: Table) -> Countdown:
    """Returns the timers of a round in play. `before` is the table as the action found it."""
    seconds, is_only_player = table.settings.turn_seconds, _has_one_player(table)
    timer = Timer(table.version, seconds, Wait.TURN)
    if is_only_player:
        timer = Timer(table.version, max(seconds, ONLY_PLAYER_SECONDS))
    if table.decision != before.decision or (is_only_player and not _has_one_player(before)):
        return Countdown((timer,))
    if _has_one_player(before) and not is_only_player:
        # The long timer stays too, so that a newcomer never lengthens the wait.
        return replace(table.countdown, timers=(*table.countdown.timers, timer))
    return table.countdown


def _has_one_player(table: Table) -> bool:
    return table.dealt is not None and len(table.dealt.seats) + len(table.lineup.bets) == 1
