"""A tournament's two kinds of table: the one that shows its standings, and each entrant's own."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from bot.casino.events import CallOffReason
from bot.casino.players import NOBODY, Player
from bot.casino.refusals import NoRound, NotSeated, Refusal
from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table.bank import Bank, StackBank
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Mode, Table
from bot.casino.table.modes.shared import SharedMode
from bot.casino.table.phases import CalledOff, Lobby, Playing
from bot.casino.table.seats import Bet, DealtSeat
from bot.casino.table.window import Window
from bot.match import tournament
from bot.match.match import FIRST_STACK, MIN_BET
from bot.match.tournament import Terms
from bot.store import entries
from bot.store.tables import HOUSE


class Placed(NamedTuple):
    rank: int
    player: Player
    score: int
    hands_left: int
    prize: int = 0


@dataclass(frozen=True, slots=True)
class StandingsMode(SharedMode):
    """The tournament's public table, at which nobody sits. Its number is the tournament's.

    `Mode` has abstract methods about seats and rounds. This class inherits them from `SharedMode`
    because its table never deals, and so needs no versions of its own.
    """

    terms: Terms
    window: Window
    has_opened: bool = True
    """False for a repeat that is announced, but whose opening time has not come."""
    follows_a_podium: bool = False
    """True if the tournament before this repeat had entrants. The board is reposted on opening."""
    entrants: int = 0
    top: tuple[Placed, ...] = ()

    @property
    def owner(self) -> int:
        return HOUSE

    def anonymised(self, user: int) -> Mode:
        top = [p._replace(player=NOBODY) if p.player.id == user else p for p in self.top]
        return replace(self, top=tuple(top))

    def has_winner(self, table: Table) -> bool:
        phase = table.phase
        return (
            isinstance(phase, CalledOff)
            and phase.reason is CallOffReason.TIME_UP
            and bool(self.top)
        )

    def record_end(self, s: Session, table: Table) -> None:
        entries.delete_tournament(s.db, entries.Key(table.guild, table.number))


class Position(NamedTuple):
    """Where an entrant stood when their board was last asked for."""

    rank: int
    entrants: int
    best_rival_score: int | None


@dataclass(frozen=True, slots=True)
class EntrantMode(Mode):
    """One entrant's private table, which deals as soon as they bet."""

    has_own_chips: ClassVar[bool] = True
    shows_dealers_turn: ClassVar[bool] = False
    is_private: ClassVar[bool] = True

    user: int
    number: int
    """The tournament's number."""
    hands: int
    closes_at: float
    played: int = 0
    stack: int = FIRST_STACK
    position: Position | None = None

    @property
    def owner(self) -> int:
        return self.user

    @property
    def match_number(self) -> int:
        return self.number

    @property
    def is_out(self) -> bool:
        return self.stack < MIN_BET

    @property
    def hands_left(self) -> int:
        """The hands that the entrant can still play."""
        return 0 if self.is_out else self.hands - self.played

    @property
    def score(self) -> int:
        return tournament.score(self.stack, self.hands - self.played)

    def with_position(self, s: Session, guild: int) -> "EntrantMode":
        key = entries.Key(guild, self.number)
        rivals = [each.score for each in entries.top(s.db, key, s.now, 2) if each.user != self.user]
        position = Position(
            rank=1 + entries.count_above(s.db, key, s.now, self.score, excluding=self.user),
            entrants=1 + entries.count(s.db, key, s.now, excluding=self.user),
            best_rival_score=rivals[0] if rivals else None,
        )
        return replace(self, position=position)

    def bank(self, table: Table) -> Bank:
        staked = dict(table.in_play.stakes()) if table.in_play else {}
        return StackBank({self.user: self.stack}, staked)

    def has_player(self, table: Table, user: int) -> bool:
        return user == self.user

    def refusal_for_outsider(self, table: Table, user: int) -> Refusal:
        return NotSeated()

    def refusal_without_cards(self, table: Table, user: int) -> Refusal:
        return NoRound()

    def fixed_settings(self, last: Table | None) -> Settings | None:
        """Keeps the rules that the tournament opened with. `last` is at first its public table."""
        return last.settings if last else None

    def reason_to_call_off(self, table: Table) -> CallOffReason | None:
        return None

    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        return bool(lobby.lineup.bets)

    def seat_players(self, s: Session, table: Table) -> tuple[list[DealtSeat], list[Bet]]:
        return [DealtSeat(bet) for bet in table.lineup.bets], []

    def after_round(self, s: Session, table: Table, dealt: DealtRound) -> Table:
        return replace(
            table, mode=replace(self, played=self.played + 1, stack=self.stack + dealt.net(0))
        )

    def has_next_round(self, table: Table) -> bool:
        return False

    def is_deserted(self, table: Table, played: Playing) -> bool:
        return False
