"""What each button or form asks for, as a typed value.

A button's id holds its whole value, so a button still works after a restart.
`chat/transport/custom_ids.py` converts between the two, and `chat/handlers` has the handlers.
"""

from dataclasses import dataclass
from enum import IntEnum

from bot.casino.accounts.stats import Measure, Period
from bot.casino.bets import Scale
from bot.casino.play.breaks import LONGEST
from bot.casino.refusals import BetOffer
from bot.casino.tournaments.entrants import TournamentHand
from bot.coach import chart, practice
from bot.game import Move
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS


@dataclass(frozen=True)
class Press:
    pass


@dataclass(frozen=True)
class BoardPress(Press):
    """A press on a table's board, or on a private message about that table."""

    round: int
    """The table's number when the button was drawn."""


# At any table.


@dataclass(frozen=True)
class Play(BoardPress):
    step: int
    """The number of moves made when the button was drawn. It identifies the hand that was shown."""
    move: Move


@dataclass(frozen=True)
class Hint(BoardPress):
    step: int


@dataclass(frozen=True)
class Review(BoardPress):
    pass


@dataclass(frozen=True)
class OfferedBet(Press):
    """One of the bets that are offered in private to a player whose usual bet doesn't fit."""

    chips: int
    offer: BetOffer


# At the shared table.


@dataclass(frozen=True)
class SeatPress(BoardPress):
    after: int
    """The player wants a seat in the first round after this one."""


@dataclass(frozen=True)
class Join(SeatPress):
    keep_seat: bool = False


@dataclass(frozen=True)
class ScaleBet(SeatPress):
    scale: Scale


@dataclass(frozen=True)
class ChangeBet(SeatPress):
    pass


@dataclass(frozen=True)
class BetForm(SeatPress):
    season: int


@dataclass(frozen=True)
class Deal(BoardPress):
    pass


@dataclass(frozen=True)
class LeaveLobby(BoardPress):
    pass


@dataclass(frozen=True)
class LeaveNextRounds(BoardPress):
    pass


# Playing solo.


@dataclass(frozen=True)
class PlaySolo(Press):
    pass


@dataclass(frozen=True)
class PlaySoloFromQueue(Press):
    bet: int


@dataclass(frozen=True)
class PlaySoloAgain(BoardPress):
    pass


@dataclass(frozen=True)
class ScaleSoloBet(BoardPress):
    scale: Scale


@dataclass(frozen=True)
class ChangeSoloBet(BoardPress):
    pass


@dataclass(frozen=True)
class SoloBetForm(BoardPress):
    season: int


# In a match. These are types of their own, so that none of them can ever stake a balance.


@dataclass(frozen=True)
class JoinMatch(BoardPress):
    pass


@dataclass(frozen=True)
class StartMatch(BoardPress):
    pass


@dataclass(frozen=True)
class LeaveSignUp(BoardPress):
    pass


@dataclass(frozen=True)
class MatchBet(BoardPress):
    match_round: int
    chips: int | None
    """None bets the whole stack."""


@dataclass(frozen=True)
class OtherMatchBet(BoardPress):
    match_round: int


@dataclass(frozen=True)
class MatchBetForm(BoardPress):
    match_round: int
    season: int


@dataclass(frozen=True)
class WhatINeed(BoardPress):
    pass


@dataclass(frozen=True)
class Rematch(BoardPress):
    rounds: int

    def __post_init__(self) -> None:
        if not FEWEST_ROUNDS <= self.rounds <= MOST_ROUNDS:
            raise ValueError(self.rounds)


@dataclass(frozen=True)
class RoundByRound(BoardPress):
    match: int


# In a tournament.


@dataclass(frozen=True)
class EnterTournament(Press):
    pass


@dataclass(frozen=True)
class TournamentBet(Press):
    hand: TournamentHand
    chips: int | None
    """None bets the whole stack."""


@dataclass(frozen=True)
class OtherTournamentBet(Press):
    hand: TournamentHand


@dataclass(frozen=True)
class TournamentBetForm(Press):
    hand: TournamentHand
    season: int


# Learning.


class HelpPage(IntEnum):
    BASICS = 0
    MOVES = 1
    RULES = 2
    MORE = 3


@dataclass(frozen=True)
class ShowHelp(Press):
    page: HelpPage


@dataclass(frozen=True)
class ShowChart(Press):
    kind: chart.Kind


@dataclass(frozen=True)
class Practise(Press):
    pass


@dataclass(frozen=True)
class PracticeAnswer(Press):
    """The button holds the cards that were shown, so the answer is graded on that very hand."""

    hands: practice.Hands
    answer: practice.Answer


# On a panel. Each does what a command does.


@dataclass(frozen=True)
class Sit(Press):
    solo: bool


@dataclass(frozen=True)
class ClaimDaily(Press):
    pass


@dataclass(frozen=True)
class ShowLeaderboard(Press):
    pass


@dataclass(frozen=True)
class TurnLeaderboard(Press):
    by: Measure
    period: Period
    page: int


# Managing.


@dataclass(frozen=True)
class ShowHistory(Press):
    user: int | None
    """Whose history to show, or None for everyone's."""
    page: int
    roles: int
    """A checksum of the manager's roles when they asked."""


# Confirmations. Each holds what it needs to tell whether it has been acted on already.


@dataclass(frozen=True)
class Confirmation(Press):
    confirmed: bool
    """False for the Cancel button."""


@dataclass(frozen=True)
class ConfirmForget(Confirmation):
    data_since: int


@dataclass(frozen=True)
class ConfirmBreak(Confirmation):
    days: int
    end_of_last_break: int

    def __post_init__(self) -> None:
        if not 0 < self.days <= LONGEST:
            raise ValueError(self.days)


@dataclass(frozen=True)
class ConfirmReset(Confirmation):
    season: int
    roles: int
    """A checksum of the manager's roles when they asked."""


@dataclass(frozen=True)
class ConfirmStop(Confirmation):
    tournament: int
    roles: int
