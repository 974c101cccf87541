"""Who gets a seat when there are more players than seats.

Players who sat out the last round come first, in the order that they asked. The last round's
players share the seats that are left, and whoever has played the most rounds in a row gives way.
"""

from dataclasses import replace

from bot.casino.players import Player
from bot.casino.session import Session
from bot.casino.table.model import Table
from bot.casino.table.phases import Lobby, Playing
from bot.casino.table.seats import Bet, Lineup


def seated(lobby: Table) -> list[Bet]:
    """Returns the bets that have a seat."""
    entitled = _entitled(lobby)
    return [bet for bet in lobby.lineup.bets if bet.player.id in entitled]


def waiting(table: Table) -> list[Bet]:
    """Returns the bets in the queue, from its front."""
    bets = table.lineup.bets
    if isinstance(table.phase, Playing) or not bets:
        return list(bets)
    have_seats = _entitled(table)
    if not isinstance(table.phase, Lobby):  # newcomers get their seats when the next lobby opens
        have_seats &= {player.id for player in table.lineup.expected}
    return [bet for bet in bets if bet.player.id not in have_seats]


def missing(table: Table) -> tuple[Player, ...]:
    """Returns the players whose seat is being held, and who have not yet asked for it."""
    not_back = _entitled(table) - {player.id for player in table.lineup.players}
    return tuple(player for player in table.lineup.expected if player.id in not_back)


def giving_way(table: Table) -> tuple[Player, ...]:
    """Returns the last round's players who lose their seat to the queue."""
    entitled = _entitled(table)
    return tuple(player for player in table.lineup.expected if player.id not in entitled)


def arrange(lobby: Table) -> Table:
    """Sorts a lobby's bets into the order of their seats, followed by the order of the queue."""
    last_seats = {past.player.id: n for n, past in enumerate(lobby.last_round)}

    def seat_order(bet: Bet) -> int:
        """Players from the queue sit first, then the last round's players, then latecomers."""
        return last_seats.get(bet.player.id, -1 if bet.from_queue else len(last_seats))

    def queue_order(bet: Bet) -> int:
        """Of the players who have just given way, the one who has played least is back first."""
        return bet.rounds_played if bet.player.id in last_seats else -1

    bets = sorted(seated(lobby), key=seat_order) + sorted(waiting(lobby), key=queue_order)
    return lobby.with_lineup(lobby.lineup.with_bets(bets))


def fill_free_seats(lobby: Table) -> Table:
    """Gives the seats of the missing players to the queue. This is done at the deal."""
    from_queue = [replace(bet, from_queue=True) for bet in waiting(lobby)]
    return arrange(lobby.with_lineup(Lineup((*seated(lobby), *from_queue))))


def refund_and_clear(s: Session, table: Table) -> Table:
    """Refunds the lineup's bets, and returns the table with an empty lineup."""
    for bet in table.lineup.bets:
        table.bank.refund(s, bet.player.id, bet.chips)
    return table.with_lineup(Lineup())


def _entitled(table: Table) -> set[int]:
    """Returns the users who have a right to a seat in the next deal."""
    wanted = dict.fromkeys(p.id for p in (*table.lineup.players, *table.lineup.expected))
    played = [past for past in table.last_round if past.player.id in wanted]
    # Of two who have played equally long, the one in the earlier seat gives way.
    played.sort(key=lambda past: (past.rounds_in_a_row, past.rounds_played), reverse=True)
    returning = [past.player.id for past in reversed(played)]
    newcomers = [user for user in wanted if user not in returning]
    return set((newcomers + returning)[: table.settings.seats])
