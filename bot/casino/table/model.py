"""A table during one round, from its lobby to its result. The next round is a new table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.casino.players import Past, Player, Sitter
from bot.casino.settings import Settings
from bot.casino.table.bank import MatchBank, ServerBank
from bot.coach.splits import PLENTY
from bot.game import Phase, Round, Shoe
from bot.match import Match


class Decided(StrEnum):
    ALONE = "alone"
    HINTED = "hinted"
    FORCED = "forced"


class MoveInfo(NamedTuple):
    """What the coach needs to know about a move, beyond the cards."""

    how: Decided
    could_pay: bool
    spare_bets: int = PLENTY
    """As in `Decision`."""


class Closed(StrEnum):
    """Why a table ended with no round played."""

    EMPTY = "empty"
    VOIDED = "voided"
    UNSHOWN = "unshown"
    UNREADABLE = "unreadable"
    ALONE = "alone"
    """One kept seat was all that was left."""
    FOR_A_MATCH = "for a match"
    LAPSED = "lapsed"
    """Too few signed up for a match."""
    DECIDED = "decided"
    """The match is over."""
    OUTAGE = "outage"
    """The bot was down for so long that the players have probably left."""


class News(StrEnum):
    RULE_CHANGED = "rule changed"
    CANT_COVER = "can't cover"
    OUTSIDE_LIMITS = "outside limits"
    NO_COMPANY = "no company"
    STOPPED = "stopped"
    CALLED_OFF = "called off"
    FOR_A_MATCH = "for a match"
    ABANDONED = "abandoned"
    OUTAGE = "outage"


class Notice(NamedTuple):
    """Something for the board to say, that its seats and cards don't show."""

    news: News
    player: Player | None = None
    setting: str = ""


class Wait(StrEnum):
    PLAYERS = "players"
    TURN = "turn"
    """Someone else is waiting, so it has a ping."""
    FORM = "form"
    RESUME = "resume"
    """The table is suspended. This timer never runs, and no other does while it is there."""


class Timer(NamedTuple):
    """Runs out `seconds` after a board has shown version `since` of its table, or a later one."""

    since: int
    seconds: float
    waits_for: Wait = Wait.PLAYERS


class Seen(NamedTuple):
    """A moment of a round that a player was shown: its number, and how many moves it had had."""

    number: int
    step: int


@dataclass(frozen=True, slots=True)
class SignUp:
    """A match is taking players. At its start, this becomes the lobby of its first round."""


@dataclass(frozen=True, slots=True)
class Lobby:
    regulars: tuple[Player, ...] = ()
    """The last round's players, who are expected back."""
    last_call: bool = False
    """Someone has asked for the deal, which waits a moment for the regulars."""


@dataclass(frozen=True, slots=True)
class Playing:
    round: Round
    move_info: tuple[MoveInfo, ...] = ()
    """One for each of the round's actions."""
    news_from: int = 0
    """The first of the moves that were last made in one go."""


@dataclass(frozen=True, slots=True)
class Result:
    ended_at: float
    next_shoe: Shoe
    played: Playing | None = None
    closed: Closed | None = None
    """Set if, and only if, nothing was played."""
    regulars: tuple[Player, ...] = ()
    """Who the next lobby will expect."""
    keepers: tuple[Sitter, ...] = ()
    """Kept seats. Their bets are staked only when the next round opens."""
    opens_next: bool = False
    """The next round will open by itself, once this result has had its time on screen."""


@dataclass(frozen=True, slots=True)
class Podium(Result):
    """The end of a match. It is a table of its own so that it has a board of its own."""


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    version: int
    """Goes up with each change that the board should show."""
    guild: int
    channel: int
    number: int
    """The round's, which is unique in its server."""
    settings: Settings
    shoe: Shoe
    """As it is before the deal."""
    phase: SignUp | Lobby | Playing | Result
    seats: tuple[Sitter, ...] = ()
    waiting: tuple[Sitter, ...] = ()
    timers: tuple[Timer, ...] = ()
    owner: int | None = None
    """Of a solo table."""
    previous: tuple[Past, ...] = ()
    hold: Player | None = None
    """Who has used this table's one wait for a form."""
    notices: tuple[Notice, ...] = ()
    match: Match[Player] | None = None
    """As it stands before this round, and on the result after it."""

    @property
    def bank(self) -> ServerBank | MatchBank:
        if self.match is None:
            return ServerBank(self.guild, self.number)
        return MatchBank(self.stacks, dict(self._dealt_stakes()))

    @property
    def stacks(self) -> dict[int, int]:
        """A match's, by user."""
        return {e.player.id: e.stack for e in self.match.entrants} if self.match else {}

    @property
    def running_match(self) -> Match[Player] | None:
        return self.match if self.active else None

    @property
    def signing_up(self) -> bool:
        return isinstance(self.phase, SignUp)

    @property
    def in_lobby(self) -> bool:
        return isinstance(self.phase, Lobby)

    @property
    def finished(self) -> bool:
        return isinstance(self.phase, Result)

    @property
    def active(self) -> bool:
        """It may hold stakes, and something will happen by itself."""
        return not isinstance(self.phase, Result) or self.phase.opens_next

    @property
    def waits_for_form(self) -> bool:
        return any(timer.waits_for is Wait.FORM for timer in self.timers)

    @property
    def suspended(self) -> bool:
        return any(timer.waits_for is Wait.RESUME for timer in self.timers)

    @property
    def time_is_up(self) -> bool:
        return all(timer.waits_for is Wait.FORM for timer in self.timers)

    @property
    def live_round(self) -> Round | None:
        return self.phase.round if isinstance(self.phase, Playing) else None

    @property
    def round(self) -> Round | None:
        """In play, or over."""
        return self._played.round if self._played else None

    @property
    def move_info(self) -> tuple[MoveInfo, ...]:
        return self._played.move_info if self._played else ()

    @property
    def _played(self) -> Playing | None:
        phase = self.phase
        return phase if isinstance(phase, Playing) else getattr(phase, "played", None)

    @property
    def step(self) -> int:
        """How many moves the round has had."""
        return len(self.move_info)

    @property
    def decision(self) -> Seen | None:
        """The moment at which the present decision came up.

        Everyone decides on insurance at once, so that stays one decision while answers come in.
        """
        if (round_ := self.live_round) is None:
            return None
        return Seen(self.number, 0 if round_.phase is Phase.INSURANCE else len(round_.actions))

    @property
    def turn(self) -> int | None:
        """Lasts through all of a seat's moves: 0 for insurance, then the seat, counted from 1."""
        if (round_ := self.live_round) is None:
            return None
        return round_.turn.seat + 1 if round_.turn else 0

    @property
    def to_act(self) -> tuple[Player, ...]:
        round_ = self.live_round
        return tuple(self.seats[n].player for n in round_.to_act) if round_ else ()

    @property
    def alone(self) -> bool:
        return len(self.seats) + len(self.waiting) == 1

    @property
    def needs_company(self) -> bool:
        return self.alone and all(seat.automatic for seat in self.undealt)

    @property
    def stopped(self) -> bool:
        """Kept seats wait for someone to press, since the last round gave no sign of life."""
        return not self.active and bool(self.keepers)

    @property
    def regulars(self) -> tuple[Player, ...]:
        return self.phase.regulars if isinstance(self.phase, Lobby | Result) else ()

    @property
    def last_round(self) -> tuple[Past, ...]:
        """The seats of the latest round to be finished here, which may be this one."""
        if self.match or not (self.finished and (round_ := self.round)):
            return self.previous
        return tuple(
            Past(
                s.player,
                s.next_bet or s.bet,
                round_.payout(n) - seat.staked,
                s.in_a_row,
                s.rounds,
                acted=not s.automatic or n in self.seats_that_moved,
            )
            for n, (s, seat) in enumerate(zip(self.seats, round_.seats, strict=True))
        )

    @property
    def seats_that_moved(self) -> set[int]:
        """Those whose players have made a move of their own in this round."""
        moves = zip(self.round.actions if self.round else (), self.move_info, strict=True)
        return {action.seat for action, info in moves if info.how is not Decided.FORCED}

    @property
    def undealt(self) -> tuple[Sitter, ...]:
        """Those whose bets can still be changed or taken back."""
        return self.seats + self.waiting if self.in_lobby else self.waiting

    @property
    def keepers(self) -> tuple[Sitter, ...]:
        """A result's kept seats, less those who have placed their next bet themselves."""
        kept = self.phase.keepers if isinstance(self.phase, Result) else ()
        return tuple(keeper for keeper in kept if not self.placed(keeper.player.id))

    @property
    def coming(self) -> tuple[Sitter, ...]:
        """Everyone who is down for the next deal."""
        return self.undealt + self.keepers

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player.id == user), None)

    def entrant(self, user: int) -> int | None:
        """The user's index in a running match, unless they have no more part in it."""
        if (match := self.running_match) is None:
            return None
        return next((n for n in match.playing if match.entrants[n].player.id == user), None)

    def is_asleep(self, user: int) -> bool:
        n = self.entrant(user)
        return self.match is not None and n is not None and self.match.entrants[n].asleep

    def placed(self, user: int) -> Sitter | None:
        return next((sitter for sitter in self.undealt if sitter.player.id == user), None)

    def dealt_to(self, user: int) -> Sitter | None:
        """The user's seat, if it has cards that are still to be settled."""
        seat = self.seat_of(user)
        return self.seats[seat] if self.live_round and seat is not None else None

    def is_playing(self, user: int) -> bool:
        sitter = self.dealt_to(user)
        return sitter is not None and not sitter.away

    def has_open_hand(self, user: int) -> bool:
        """Whether the user has a decision to make in this round, now or when their turn comes."""
        round_, seat = self.live_round, self.seat_of(user)
        if round_ is None or seat is None or self.seats[seat].away:
            return False
        return seat in round_.to_act or not all(hand.done for hand in round_.seats[seat].hands)

    def has_seen_hand(self, user: int, seen: Seen | None) -> bool:
        """Whether the user's hands are as they were then. Only their own moves change them."""
        round_, seat = self.live_round, self.seat_of(user)
        if round_ is None or seen is None or seen.number != self.number or seen.step > self.step:
            return False
        return all(action.seat != seat for action in round_.actions[seen.step :])

    def played_early_since(self, before: "Table") -> list[Player]:
        """Those whose early choice has been played since that version of this table."""
        moved = {action.seat for action in self.round.actions[before.step :]} if self.round else ()
        return [seat.player for n, seat in enumerate(before.seats) if seat.early and n in moved]

    def stakes(self) -> list[tuple[int, int]]:
        """Each user, and chips of their balance that the table is holding."""
        if self.match:
            return []
        return self._dealt_stakes() + [(sitter.player.id, sitter.bet) for sitter in self.undealt]

    def _dealt_stakes(self) -> list[tuple[int, int]]:
        round_ = self.live_round
        dealt = zip(self.seats, round_.seats, strict=True) if round_ else ()
        return [(sitter.player.id, seat.staked) for sitter, seat in dealt]

    def with_undealt(self, sitters: Iterable[Sitter]) -> "Table":
        if self.in_lobby:
            return replace(self, seats=tuple(sitters), waiting=())
        return replace(self, waiting=tuple(sitters))

    def with_seat(self, n: int, sitter: Sitter) -> "Table":
        return replace(self, seats=(*self.seats[:n], sitter, *self.seats[n + 1 :]))

    def with_move(self, played: Round, info: MoveInfo) -> "Table":
        return replace(self, phase=Playing(played, (*self.move_info, info)))

    def released_by(self, user: int) -> "Table":
        """No longer waiting for this user's form."""
        if self.hold is None or self.hold.id != user:
            return self
        return replace(self, timers=tuple(t for t in self.timers if t.waits_for is not Wait.FORM))

    def without_keeper(self, user: int) -> "Table":
        if not isinstance(self.phase, Result):
            return self
        others = tuple(keeper for keeper in self.phase.keepers if keeper.player.id != user)
        return replace(self, phase=replace(self.phase, keepers=others))

    def without_regular(self, user: int) -> "Table":
        if not isinstance(self.phase, Lobby | Result):
            return self
        others = tuple(player for player in self.regulars if player.id != user)
        return replace(self, phase=replace(self.phase, regulars=others))
