"""A table during one round, and the mode that it is played in.

The next round is a new table, and so are the podium of a match and the recap of an evening.
"""

# ruff: noqa: B027 - a method of `Mode` with no body is one that a mode need not override

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from bot.casino.events import CallOffReason, PrivateEvent, PublicEvent
from bot.casino.refusals import Refusal
from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table.bank import Bank
from bot.casino.table.countdown import LOBBY_SECONDS, Countdown
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.highlights import Feat, Highlight
from bot.casino.table.phases import Ended, Lobby, Paid, Playing, TablePhase
from bot.casino.table.seats import Bet, DealtSeat, Lineup, PastSeat
from bot.game import Phase


class Seen(NamedTuple):
    """A moment that a player was shown: a round's number, and how many moves it had had."""

    number: int
    step: int


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    version: int
    """Goes up with each change that the board should show."""
    guild: int
    channel: int
    number: int
    """The round's number, which is unique in its server. A summary repeats the last round's."""
    settings: Settings
    mode: "Mode"
    phase: TablePhase
    countdown: Countdown = field(default_factory=Countdown)
    events: tuple[PublicEvent, ...] = ()
    previous_number: int | None = None
    """The number of the table before this one, whose buttons may still ask for a seat here."""
    recent_feats: tuple[Feat | None, ...] = ()
    """What the highlight of each of the last few rounds was about, if it had one."""

    @property
    def active(self) -> bool:
        """True while the table may hold stakes, and something will happen at it by itself."""
        return not isinstance(self.phase, Ended)

    @property
    def bank(self) -> Bank:
        return self.mode.bank(self)

    @property
    def dealt(self) -> DealtRound | None:
        """The round, whether it is being played or has been paid."""
        return self.phase.dealt if isinstance(self.phase, Playing | Paid) else None

    @property
    def in_play(self) -> DealtRound | None:
        """The round, only while it is being played."""
        return self.phase.dealt if isinstance(self.phase, Playing) else None

    @property
    def lineup(self) -> Lineup:
        return self.phase.lineup if isinstance(self.phase, Lobby | Playing | Paid) else Lineup()

    @property
    def last_round(self) -> tuple[PastSeat, ...]:
        """The seats of the latest round that was paid here, which may be this table's own."""
        if isinstance(self.phase, Lobby | Playing):
            return self.phase.last_round
        return self.mode.past_seats(self.dealt) if self.dealt else ()

    @property
    def decision(self) -> Seen | None:
        """The moment at which the present decision came up.

        Everyone decides on insurance at once, so that stays one decision while answers come in.
        """
        if (dealt := self.in_play) is None:
            return None
        return Seen(self.number, 0 if dealt.round.phase is Phase.INSURANCE else dealt.step)

    @property
    def turn_id(self) -> int | None:
        """Identifies a turn through all of its moves: 0 for insurance, then the seat plus one."""
        if (dealt := self.in_play) is None:
            return None
        return dealt.round.turn.seat + 1 if dealt.round.turn else 0

    def seat_in_play(self, user: int) -> DealtSeat | None:
        return self.in_play.seat_of(user) if self.in_play else None

    def has_open_hand(self, user: int) -> bool:
        """True if the user has a decision to make in this round, now or when their turn comes."""
        dealt = self.in_play
        if dealt is None or (n := dealt.index_of(user)) is None or dealt.seats[n].away:
            return False
        return n in dealt.round.to_act or not all(h.done for h in dealt.round.seats[n].hands)

    def has_seen_hand(self, user: int, seen: Seen | None) -> bool:
        """True if the user's hands are as they were when seen. Only their own moves change them."""
        dealt = self.in_play
        if dealt is None or seen is None or seen.number != self.number or seen.step > dealt.step:
            return False
        n = dealt.index_of(user)
        return all(action.seat != n for action in dealt.round.actions[seen.step :])

    def stakes(self) -> list[tuple[int, int]]:
        """Returns each user with the chips from their balance that the table is holding."""
        if self.mode.has_own_chips:
            return []
        on_hands = self.in_play.stakes() if self.in_play else []
        return on_hands + [(bet.player.id, bet.chips) for bet in self.lineup.bets]

    def with_lineup(self, lineup: Lineup) -> "Table":
        """Returns the table unchanged if its phase has no lineup."""
        if not isinstance(self.phase, Lobby | Playing | Paid):
            return self
        return replace(self, phase=replace(self.phase, lineup=lineup))

    def with_dealt(self, dealt: DealtRound) -> "Table":
        assert isinstance(self.phase, Playing | Paid)
        return replace(self, phase=replace(self.phase, dealt=dealt))

    def with_seat(self, seat: DealtSeat) -> "Table":
        """Replaces the dealt seat of the same player."""
        assert self.dealt
        n = [other.player for other in self.dealt.seats].index(seat.player)
        return self.with_dealt(self.dealt.with_seat(n, seat))

    def with_form_closed(self, user: int) -> "Table":
        return replace(self, countdown=self.countdown.with_form_closed(user))


class Mode(ABC):
    """Decides who may sit at a table, whose chips they use, and what follows a round.

    A mode is an immutable value that each table hands to the next. It never changes a table's
    phase: `transitions.py` does that, on the mode's answers. The modes are in `modes/`.
    """

    has_own_chips: ClassVar[bool] = False
    """True if the players bet chips that the mode gives them, and not their balances."""
    shows_dealers_turn: ClassVar[bool] = True
    is_private: ClassVar[bool] = False
    """True if only the owner sees the table. Such a table has no board in the channel."""
    lobby_seconds: ClassVar[float] = LOBBY_SECONDS
    """How long bets are taken at a table with the usual turn time."""

    @property
    def owner(self) -> int | None:
        """The only user who may sit at the table, or None for the channel's own table.

        A tournament's public table, at which nobody sits, has the placeholder `HOUSE`.
        """
        return None

    @property
    def match_number(self) -> int | None:
        """The number of the match or the tournament that the table's round belongs to."""
        return None

    @abstractmethod
    def bank(self, table: Table) -> Bank: ...

    # Who is at the table.

    @abstractmethod
    def has_player(self, table: Table, user: int) -> bool:
        """True if the user has something at the table that they could leave."""

    @abstractmethod
    def refusal_for_outsider(self, table: Table, user: int) -> Refusal: ...

    @abstractmethod
    def refusal_without_cards(self, table: Table, user: int) -> Refusal:
        """Returns the refusal for a move at a table that has no round in play."""

    def check_may_join(self, table: Table, user: int) -> None:
        """Refuses a user who asks for a seat for their own balance, if the mode has none."""

    def check_may_step_away(self, table: Table, user: int) -> None:
        """Refuses a user whom the mode holds until they type `/leave`."""

    def is_asleep(self, table: Table, user: int) -> bool:
        """True if the table has stopped waiting for the user until they act again."""
        return False

    def after_action(self, table: Table, user: int) -> Table:
        return table

    def after_timeout(self, table: Table, user: int) -> Table:
        return table

    def after_leaving(self, table: Table, user: int) -> tuple[Table, PrivateEvent | None]:
        """Also returns what to tell the user, if that is not simply that they have left."""
        return table, None

    def anonymised(self, user: int) -> "Mode":
        return self

    # Before the deal.

    def fixed_settings(self, last: Table | None) -> Settings | None:
        """Returns the settings for the round after `last`, or None to follow the channel's."""
        return None

    @abstractmethod
    def reason_to_call_off(self, table: Table) -> CallOffReason | None: ...

    @abstractmethod
    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        """True if the deal need not wait for the countdown."""

    @abstractmethod
    def seat_players(self, s: Session, table: Table) -> tuple[list[DealtSeat], list[Bet]]:
        """Returns the seats to deal to, and the bets that stay in the queue."""

    # After a round.

    def highlights(self, s: Session, table: Table, dealt: DealtRound) -> Iterator[Highlight]:
        """Yields the highlights that depend on earlier rounds, once this one has been paid."""
        return iter(())

    def note_result(self, s: Session, table: Table, paid: Paid) -> None:
        """Is called once for each round, when its highlight has been picked."""

    @abstractmethod
    def after_round(self, s: Session, table: Table, dealt: DealtRound) -> Table:
        """Brings the mode and the lineup up to date with a round that has just been paid."""

    def past_seats(self, dealt: DealtRound) -> tuple[PastSeat, ...]:
        """Returns what the next lobby should remember of a round that has been paid."""
        return ()

    @abstractmethod
    def has_next_round(self, table: Table) -> bool: ...

    @abstractmethod
    def is_deserted(self, table: Table, played: Playing) -> bool:
        """True if the players seem to have gone, so that no next round should open by itself."""

    def has_winner(self, table: Table) -> bool:
        """True if a podium follows this table."""
        return False

    def record_end(self, s: Session, table: Table) -> None:
        """Is called once, when a table ends and no next round opens by itself."""
