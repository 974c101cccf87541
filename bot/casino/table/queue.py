"""Who gets a seat when there are more players than seats.

Those who didn't play the last round come first, in the order that they asked. Those who did share
the seats that are left, and whoever has played the most rounds in a row gives way.
"""

from dataclasses import replace

from bot.casino.players import Player, Sitter
from bot.casino.table.model import Lobby, Table


def arrange(lobby: Table) -> Table:
    """Seat those with a right to it, and keep the seats of those who are still expected."""
    entitled = _entitled(lobby)
    last_seats = {past.player.id: n for n, past in enumerate(lobby.last_round)}
    seated = [sitter for sitter in lobby.undealt if sitter.player.id in entitled]
    # Those from the line first, then the last round's players in their order, then latecomers.
    seated.sort(key=lambda s: last_seats.get(s.player.id, -1 if s.from_line else len(last_seats)))
    waiting = [sitter for sitter in lobby.undealt if sitter.player.id not in entitled]
    # Of those who have just given way, whoever has played least is back first.
    waiting.sort(key=lambda s: s.rounds if s.player.id in last_seats else -1)
    return replace(lobby, seats=tuple(seated), waiting=tuple(waiting))


def missing(table: Table) -> tuple[Player, ...]:
    """Those who have a seat waiting for them, and have yet to say that they want it."""
    entitled, coming = _entitled(table), {sitter.player.id for sitter in table.coming}
    return tuple(p for p in table.regulars if p.id in entitled and p.id not in coming)


def giving_way(table: Table) -> tuple[Player, ...]:
    entitled = _entitled(table)
    return tuple(player for player in table.regulars if player.id not in entitled)


def waiting_for_a_seat(table: Table) -> tuple[Sitter, ...]:
    """Between rounds, most of the last one's players wait only for the deal."""
    if not table.finished:
        return table.waiting
    back = {player.id for player in table.regulars} & _entitled(table)
    return tuple(sitter for sitter in table.waiting if sitter.player.id not in back)


def fill_free_seats(lobby: Table) -> Table:
    """At the deal nobody is expected any more, so their seats go to the line."""
    waiting = tuple(sitter._replace(from_line=True) for sitter in lobby.waiting)
    return arrange(replace(lobby, phase=Lobby(), waiting=waiting))


def _entitled(table: Table) -> set[int]:
    coming = [sitter.player.id for sitter in table.coming]
    wanted = {*coming, *(player.id for player in table.regulars)}
    played = [past for past in table.last_round if past.player.id in wanted]
    # Of two who are equal, the one in the earlier seat gives way.
    most_first = sorted(played, key=lambda past: (past.in_a_row, past.rounds), reverse=True)
    back = [past.player.id for past in reversed(most_first)]
    newcomers = [user for user in coming if user not in back]
    # A lobby of format 1 knows who is expected, and nothing else of them.
    expected = [player.id for player in table.regulars if player.id not in (*back, *newcomers)]
    return set([*newcomers, *back, *expected][: table.settings.seats])
