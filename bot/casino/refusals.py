"""The ways in which the casino says no. A refusal rolls its transaction back."""

from dataclasses import dataclass

from bot.game import Move


class Refusal(Exception):
    pass


class NoRound(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotDealt(Refusal):
    pass


class AlreadyIn(Refusal):
    pass


class OldResult(Refusal):
    """The player has played since the result whose button was pressed."""


class NotYourTable(Refusal):
    pass


class NotInQueue(Refusal):
    pass


class PlayingSolo(Refusal):
    pass


class PlayingShared(Refusal):
    pass


class BadLuck(Refusal):
    pass


class HintsOff(Refusal):
    pass


@dataclass
class DailyOff(Refusal):
    tops_up: bool


@dataclass
class ChipsStaked(Refusal):
    channel: int


class NotInRound(Refusal):
    pass


class Expired(Refusal):
    """A confirmation that was left too long."""


class SeasonOver(Refusal):
    """The season that a confirmation is about has been ended already."""


class AlreadyForgotten(Refusal):
    """The account that a confirmation is about has been deleted already."""


@dataclass
class WaitingForSeat(Refusal):
    place: int


@dataclass
class NotAllowed(Refusal):
    move: Move
    legal: tuple[Move, ...]


@dataclass
class CannotPay(Refusal):
    move: Move
    cost: int
    balance: int


@dataclass
class BadBet(Refusal):
    """`amount` is None if the text was no bet at all."""

    amount: int | None
    low: int
    high: int
    chips: int
    ambiguous: bool = False


@dataclass
class TooFewChips(Refusal):
    """The player can't afford the smallest bet, and gets no top-up."""

    low: int
    chips: int
    staked_in: int | None
    """The channel in which the rest of their chips are staked, if any are."""


class OldSeasonBet(Refusal):
    """The bet's form was opened before a reset."""


@dataclass
class SeasonJustBegan(Refusal):
    """A share of the player's chips may have been typed for the balance before the reset."""

    opens_at: float


@dataclass
class BetRaised(Refusal):
    """The minimum is now above the player's usual bet, and nobody stakes more without asking."""

    usual: int
    low: int


@dataclass
class LimitsCrossed(Refusal):
    min_bet: int
    max_bet: int


@dataclass
class DailyClaimed(Refusal):
    next_at: float


@dataclass
class JustForgot(Refusal):
    """It is less than a day since the player's `/forget`."""

    until: float


@dataclass
class Banned(Refusal):
    until: float
    """Infinite for a ban with no end."""


@dataclass
class OnBreak(Refusal):
    until: float


class NotBanned(Refusal):
    pass


class NothingToTake(Refusal):
    pass


@dataclass
class NoRecord(Refusal):
    """No finished round has that number; with None, the player has finished none."""

    number: int | None


@dataclass
class NotOver(Refusal):
    number: int
    last_finished: int | None
    """The player's."""


@dataclass
class MatchOn(Refusal):
    """The channel's match goes on without this player."""

    was_in: bool


@dataclass
class MatchJustEnded(Refusal):
    opens_at: float


class NoMatch(Refusal):
    pass


class MatchFull(Refusal):
    pass


class MatchDecided(Refusal):
    """Only the podium is still to come."""


class InMatch(Refusal):
    """What was asked for can't be done while in a match."""


class NotStarted(Refusal):
    pass


class SignedUp(Refusal):
    pass


class NotSignedUp(Refusal):
    pass


class TooFewPlayers(Refusal):
    pass


class RoundInPlay(Refusal):
    pass


class BetsDown(Refusal):
    """A match would sweep away other people's next round."""


class OldBet(Refusal):
    """The button or form was for an earlier round of the match."""


class BetsClosed(Refusal):
    pass


class BetweenRounds(Refusal):
    """A move, in a match that has no cards out."""
