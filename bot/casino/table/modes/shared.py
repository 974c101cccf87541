"""A channel's usual table. Anyone may join, and plays for their own balance."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.casino.events import CallOffReason
from bot.casino.refusals import NoRound, NotDealt, NotSeated, Refusal
from bot.casino.session import Session
from bot.casino.table import evening, highlights, kept_seats, queue
from bot.casino.table.bank import Bank, ServerBank
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.highlights import Highlight
from bot.casino.table.model import Mode, Table
from bot.casino.table.phases import Lobby, Paid, Playing
from bot.casino.table.seats import Away, Bet, DealtSeat, Lineup, PastSeat
from bot.store import accounts, totals


@dataclass(frozen=True, slots=True)
class SharedMode(Mode):
    def bank(self, table: Table) -> Bank:
        return ServerBank(table.guild, table.number)

    def has_player(self, table: Table, user: int) -> bool:
        return (
            table.seat_in_play(user) is not None
            or table.lineup.includes(user)
            or table.countdown.waits_for_form_of(user)
        )

    def refusal_for_outsider(self, table: Table, user: int) -> Refusal:
        return NotSeated()

    def refusal_without_cards(self, table: Table, user: int) -> Refusal:
        if not isinstance(table.phase, Lobby):
            return NoRound()
        return NotDealt() if table.lineup.bet_of(user) else NotSeated()

    def reason_to_call_off(self, table: Table) -> CallOffReason | None:
        return None if table.lineup.bets else CallOffReason.EVERYONE_LEFT

    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        all_are_back = bool(lobby.lineup.expected) and not queue.missing(table)
        is_full = len(queue.seated(table)) == table.settings.seats
        return all_are_back or (is_full and not lobby.new_shoe)

    def seat_players(self, s: Session, table: Table) -> tuple[list[DealtSeat], list[Bet]]:
        table = queue.fill_free_seats(table)
        in_a_row = {past.player.id: past.rounds_in_a_row for past in table.last_round}
        seats = [DealtSeat(bet, in_a_row.get(bet.player.id, 0) + 1) for bet in queue.seated(table)]
        for seat in seats:
            accounts.set_last_bet(s.db, table.guild, seat.player.id, seat.bet.chips)
        return seats, queue.waiting(table)

    def highlights(self, s: Session, table: Table, dealt: DealtRound) -> Iterator[Highlight]:
        yield from streaks(s, table, dealt)
        yield from evening.new_leader(s, table.channel, dealt)

    def note_result(self, s: Session, table: Table, paid: Paid) -> None:
        evening.record(s, table.guild, table.channel, paid.dealt, paid.highlight)

    def after_round(self, s: Session, table: Table, dealt: DealtRound) -> Table:
        expected = tuple(seat.player for seat in dealt.seats if not (seat.away or seat.leaving))
        lineup = Lineup(table.lineup.bets, kept_seats.after_round(dealt), expected)
        return kept_seats.drop_lapsed(s, table.with_lineup(lineup))

    def past_seats(self, dealt: DealtRound) -> tuple[PastSeat, ...]:
        moved = dealt.seats_that_moved
        return tuple(
            PastSeat(
                player=seat.player,
                next_bet=seat.next_bet or seat.bet.chips,
                net=dealt.net(n),
                rounds_in_a_row=seat.rounds_in_a_row,
                rounds_played=seat.bet.rounds_played + 1,
                acted=not seat.bet.automatic or n in moved,
            )
            for n, seat in enumerate(dealt.seats)
        )

    def has_next_round(self, table: Table) -> bool:
        return bool(table.lineup.players)

    def is_deserted(self, table: Table, played: Playing) -> bool:
        """If the round needed no move, this goes by who acted in the round before it."""
        dealt = played.dealt
        if dealt.seats_that_moved or not all(bet.automatic for bet in table.lineup.bets):
            return False
        if not dealt.step and any(past.acted for past in played.last_round):
            return False
        timed_out = any(seat.away is Away.TIMED_OUT for seat in dealt.seats)
        return timed_out or all(seat.bet.automatic for seat in dealt.seats)


def streaks(s: Session, table: Table, dealt: DealtRound) -> Iterator[Highlight]:
    """A streak is the one in a player's statistics, so it spans all their tables in the server."""
    for n, seat in enumerate(dealt.seats):
        wins = totals.find(s.db, table.guild, totals.ALL_TIME, seat.player.id).streak
        yield from highlights.for_streak(dealt.round, n, wins)
