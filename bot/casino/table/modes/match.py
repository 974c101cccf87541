"""A table that plays one round of a match. `bot.match` has the match's own rules."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.casino.accounts import stats
from bot.casino.events import CallOffReason, Forfeited, PrivateEvent
from bot.casino.players import NOBODY, Player
from bot.casino.refusals import (
    BetweenRounds,
    InMatch,
    MatchOn,
    NoRound,
    NotSeated,
    NotSignedUp,
    Refusal,
)
from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table.bank import Bank, StackBank
from bot.casino.table.countdown import MATCH_BET_SECONDS
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Mode, Table
from bot.casino.table.phases import Lobby, Playing, SignUp
from bot.casino.table.seats import Away, Bet, DealtSeat
from bot.match import Entrant, Match, Played
from bot.match.match import FEWEST_PLAYERS
from bot.store import accounts


@dataclass(frozen=True, slots=True)
class MatchMode(Mode):
    has_own_chips: ClassVar[bool] = True
    lobby_seconds: ClassVar[float] = MATCH_BET_SECONDS

    match: Match[Player]
    """The match as it stands before this table's round or, once that is paid, after it."""

    @property
    def match_number(self) -> int:
        return self.match.number

    @property
    def stacks(self) -> dict[int, int]:
        """Each entrant's chips, by user."""
        return {entrant.player.id: entrant.stack for entrant in self.match.entrants}

    def index_of(self, user: int) -> int | None:
        """Returns the user's index among the entrants, if they still have rounds to play."""
        entrants = self.match.entrants
        return next((n for n in self.match.playing if entrants[n].player.id == user), None)

    def bank(self, table: Table) -> Bank:
        return StackBank(self.stacks, dict(table.in_play.stakes()) if table.in_play else {})

    def has_player(self, table: Table, user: int) -> bool:
        return table.active and self.index_of(user) is not None

    def refusal_for_outsider(self, table: Table, user: int) -> Refusal:
        if not table.active:
            return NotSeated()
        return NotSignedUp() if isinstance(table.phase, SignUp) else MatchOn(user in self.stacks)

    def refusal_without_cards(self, table: Table, user: int) -> Refusal:
        if self.has_player(table, user):
            return BetweenRounds()
        return self.refusal_for_outsider(table, user) if table.active else NoRound()

    def check_may_join(self, table: Table, user: int) -> None:
        self.check_may_step_away(table, user)
        if table.active:
            raise self.refusal_for_outsider(table, user)

    def check_may_step_away(self, table: Table, user: int) -> None:
        if self.has_player(table, user):
            raise InMatch

    def is_asleep(self, table: Table, user: int) -> bool:
        return table.active and any(e.asleep and e.player.id == user for e in self._playing)

    def after_action(self, table: Table, user: int) -> Table:
        """A player who was asleep gets their hand back, if its turn is still to come."""
        if (entrant := self.index_of(user)) is None:
            return table
        if (dealt := table.in_play) and (n := dealt.index_of(user)) is not None:
            seat = dealt.seats[n]
            if seat.away is Away.ASLEEP and dealt.round.coming_moves(n):
                table = table.with_seat(replace(seat, away=None))
        return with_match(table, self.match.acted(entrant))

    def after_timeout(self, table: Table, user: int) -> Table:
        entrant = self.index_of(user)
        return table if entrant is None else with_match(table, self.match.timed_out(entrant))

    def after_leaving(self, table: Table, user: int) -> tuple[Table, PrivateEvent | None]:
        if (entrant := self.index_of(user)) is None:  # a break or a ban has forfeited for them
            return table, None
        if isinstance(table.phase, SignUp):
            return with_match(table, self.match.without(entrant)), None
        if (seat := table.seat_in_play(user)) and seat.away:
            table = table.with_seat(replace(seat, away=Away.LEFT))
        if self.match.over:
            return table, None
        return with_match(table, self.match.forfeited_by(entrant)), Forfeited()

    def anonymised(self, user: int) -> Mode:
        if user not in self.stacks:
            return self
        return MatchMode(self.match.with_entrant(self._position(user), player=NOBODY))

    def fixed_settings(self, last: Table | None) -> Settings | None:
        """The settings of a match's start hold to its end."""
        return last.settings if last else None

    def reason_to_call_off(self, table: Table) -> CallOffReason | None:
        if isinstance(table.phase, SignUp):
            fewest = FEWEST_PLAYERS if table.countdown.has_run_out else 1
            return CallOffReason.TOO_FEW_ENTRANTS if len(self.match.entrants) < fewest else None
        if not self.match.over:
            return None
        return CallOffReason.MATCH_DECIDED if self.match.played else CallOffReason.TOO_FEW_ENTRANTS

    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        return all(e.asleep or lobby.lineup.bet_of(e.player.id) for e in self._playing)

    def seat_players(self, s: Session, table: Table) -> tuple[list[DealtSeat], list[Bet]]:
        def seat(entrant: Entrant[Player]) -> DealtSeat:
            if bet := table.lineup.bet_of(entrant.player.id):
                return DealtSeat(bet)
            away = Away.ASLEEP if entrant.asleep else None
            return DealtSeat(Bet(entrant.player, entrant.default_bet), away=away)

        return [seat(entrant) for entrant in self._playing], []

    def after_round(self, s: Session, table: Table, dealt: DealtRound) -> Table:
        seats = [
            Played(self._position(seat.player.id), seat.bet.chips, dealt.net(n))
            for n, seat in enumerate(dealt.seats)
        ]
        return with_match(table, self.match.after(seats))

    def has_next_round(self, table: Table) -> bool:
        """Always True, so that even the last result is shown for a while before the podium."""
        return True

    def is_deserted(self, table: Table, played: Playing) -> bool:
        return self.match.abandoned

    def has_winner(self, table: Table) -> bool:
        """A match that everyone else left before the first deal has no winner."""
        return self.match.over and bool(self.match.played or table.in_play)

    def record_end(self, s: Session, table: Table) -> None:
        """Counts a win, and notes the time, so that a late bet can't stake an entrant's balance."""
        if self.has_winner(table):
            stats.count_match(s, table.guild, self.match)
        for entrant in self.match.entrants:
            if not entrant.forfeited:
                accounts.set_match_ended(s.db, table.guild, entrant.player.id, s.now)

    @property
    def _playing(self) -> list[Entrant[Player]]:
        return [self.match.entrants[n] for n in self.match.playing]

    def _position(self, user: int) -> int:
        return [entrant.player.id for entrant in self.match.entrants].index(user)


def with_match(table: Table, match: Match[Player]) -> Table:
    return replace(table, mode=MatchMode(match))
