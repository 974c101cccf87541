"""The ways in which the casino says no. A refusal rolls its transaction back."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.players import Player
from bot.game import Move


class Refusal(Exception):
    pass


class NoRound(Refusal):
    """No round is being played in the channel."""


class NotSeated(Refusal):
    """The player has no bet or seat at the table."""


class NotDealt(Refusal):
    """The player tried to move before the deal."""


class AlreadyIn(Refusal):
    """The player asked to join a table at which they already have a bet or a seat."""


class OldResult(Refusal):
    """The button is on the board of a round that a later one has replaced."""


class NotYourTable(Refusal):
    """The button belongs to another player's solo table."""


class NotInQueue(Refusal):
    pass


class PlayingSolo(Refusal):
    """The player must first finish their solo hand in this channel."""


class PlayingShared(Refusal):
    """The player can't play solo while they have cards at the channel's shared table."""


class BadLuck(Refusal):
    """The luck word is not one short line of text."""


class HintsOff(Refusal):
    pass


@dataclass
class DailyOff(Refusal):
    tops_up: bool
    """True if a player who runs out of chips still gets a top-up."""


@dataclass
class ChipsStaked(Refusal):
    """The player must first finish the round in `channel`, where they have chips staked."""

    channel: int


class NotInRound(Refusal):
    """The player asked to review a round that they didn't play in."""


class Expired(Refusal):
    """The confirmation was pressed too late."""


class SeasonOver(Refusal):
    """The season that a confirmation is about has been ended already."""


class AlreadyForgotten(Refusal):
    """The account that a confirmation is about has been deleted already."""


@dataclass
class WaitingForSeat(Refusal):
    """The player has no hand yet, and is at `place` in the queue."""

    place: int


@dataclass
class NotAllowed(Refusal):
    """The rules don't allow the move on this hand."""

    move: Move
    legal: tuple[Move, ...]


@dataclass
class CannotPay(Refusal):
    """The player has too few chips to double, split or insure."""

    move: Move
    cost: int
    balance: int


@dataclass
class BadBet(Refusal):
    """The bet is unreadable or out of range. `amount` is None if it could not be read."""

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
    daily: int
    """The chips that `/daily` would give them now."""


class OldSeasonBet(Refusal):
    """The bet's form was opened before a reset."""


@dataclass
class SeasonJustBegan(Refusal):
    """A bet such as "half" came just after a reset, so it may have meant the old balance."""

    opens_at: float


class BetOffer(NamedTuple):
    """What the buttons of a `ChooseBet` need, to place the bet as it was first asked for."""

    last_round: int | None
    """The player's last finished round. The offer ends when they finish another."""
    solo: bool
    keep_seat: bool


@dataclass
class ChooseBet(Refusal):
    """The player's usual bet is under the minimum or above their chips, so they must name one."""

    usual: int
    low: int
    high: int
    chips: int
    """What they could bet, counting the `top_up` that comes with their next bet."""
    top_up: int
    daily: int
    """The chips that `/daily` would give them now, if a lack of chips is the trouble."""
    offer: BetOffer


@dataclass
class LimitsCrossed(Refusal):
    """The minimum bet would be above the maximum."""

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
    """Is `math.inf` for a permanent ban."""


@dataclass
class OnBreak(Refusal):
    until: float


class NotBanned(Refusal):
    pass


class NothingToTake(Refusal):
    """A manager tried to take chips from a player who has none to take."""


@dataclass
class NoRecord(Refusal):
    """No finished round has that number. If `number` is None, the player has finished no round."""

    number: int | None


@dataclass
class NotOver(Refusal):
    """The round that the player asked about is still being played."""

    number: int
    last_finished: int | None
    """The number of the last round that the player finished, if any."""


@dataclass
class MatchOn(Refusal):
    """The channel's match goes on without this player."""

    was_in: bool


@dataclass
class MatchJustEnded(Refusal):
    """The bet came just after a match ended, so it may have been meant for the match."""

    opens_at: float


class NoMatch(Refusal):
    """The match is over, or the channel has none."""


class MatchFull(Refusal):
    pass


class MatchDecided(Refusal):
    """The match has a winner, and only its podium is still to be shown."""


class InMatch(Refusal):
    """What was asked for can't be done while in a match."""


class NotStarted(Refusal):
    """The match is still taking entrants."""


class SignedUp(Refusal):
    """The player has already entered the match."""


class NotSignedUp(Refusal):
    pass


@dataclass
class NotYourMatch(Refusal):
    """Only the player who called the match, or a manager, may start it."""

    caller: Player


class TooFewPlayers(Refusal):
    pass


class RoundInPlay(Refusal):
    """A match can't be called while a round is being played in the channel."""


class BetsDown(Refusal):
    """A match can't be called, because other players have bets on the channel's next round."""


class OldBet(Refusal):
    """The button or form was for an earlier round of the match."""


class BetsClosed(Refusal):
    """A bet in a match came after the deal."""


class BetweenRounds(Refusal):
    """The player tried to move in a match that has no cards out."""


class NoTournament(Refusal):
    """The channel has no tournament."""


class TournamentOn(Refusal):
    """A tournament can't be started, because the channel has one or waits for its repeat."""


class OnlyTournament(Refusal):
    """`/casino close` has no round to call off, and leaves the channel's tournament alone."""


class TournamentOver(Refusal):
    """The tournament that a request is about has closed, or was called off."""


class TournamentReplaced(Refusal):
    """The tournament that a manager asked to stop has ended, and the channel has another."""


@dataclass
class NotOpenYet(Refusal):
    """The channel's tournament is a repeat that waits for its time."""

    opens_at: float


class TournamentTakesButtons(Refusal):
    """A typed move can't be checked against a private board, which may have been dismissed."""


class EntryForgotten(Refusal):
    """The player deleted their entry with `/forget`, and each player enters only once."""


@dataclass
class OutOfRange(Refusal):
    option: str
    low: int
    high: int
    is_due_to_repeat: bool
    """True if the range is narrowed so that a tournament closes before its repeat opens."""
