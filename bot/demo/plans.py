"""What a computer player does next. This is worked out from the table, in no language."""

import random
from collections.abc import Set
from typing import NamedTuple

from bot.casino import Session
from bot.casino.accounts import access
from bot.casino.bets import within_limits
from bot.casino.play import betting
from bot.casino.players import Caller, Player
from bot.casino.table import moves, storage
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.modes import EntrantMode, MatchMode
from bot.casino.table.phases import Lobby, SignUp
from bot.casino.tournaments import standings
from bot.casino.tournaments.entrants import TournamentHand
from bot.coach import Decision, advise
from bot.game import Move
from bot.match import Match
from bot.render import presses
from bot.render.board.modes import stakes
from bot.store import entries

USUAL_MATCH_BETS = 50, 100, 100, 250
CHASING_ROUNDS = 2


class TypedBet(NamedTuple):
    opens_form: presses.ChangeBet
    chips: int


class Remark(NamedTuple):
    text: str


Plan = presses.Press | TypedBet | Remark


def next_plan(s: Session, friend: Caller, table: Table, people: Set[int]) -> Plan | None:
    """`people` has the ids of the users who don't play by themselves.

    A friend waits for their turn, so that a newcomer can follow the play. They only ever follow a
    person into a round, so the table goes quiet when the people stop.
    """
    user = friend.player.id
    if dealt := table.in_play:
        if (n := dealt.index_of(user)) is None or n not in dealt.round.to_act:
            return None
        can_pay = moves.can_pay(dealt.round, n, table.bank.balance(s, user))
        return presses.Play(table.number, dealt.step, best_move(dealt, n, can_pay))
    if not table.active or access.refusal_for(s, friend.guild, user):
        return None
    if isinstance(table.mode, MatchMode):
        return match_press(table, table.mode, user)
    coming = {player.id for player in table.lineup.players}
    if coming & people:
        return None if user in coming else _take_seat(s, friend, table)
    # A person may have kept this seat while they played as the friend.
    return presses.LeaveNextRounds(table.number) if table.lineup.has_kept_seat(user) else None


def tournament_press(s: Session, friend: Caller) -> presses.Press | None:
    """Returns the friend's next press in the channel's tournament, if they have one to make."""
    found = standings.find(s, friend.channel)
    if not (found and found.is_open(s.now)) or access.refusal_for(
        s, friend.guild, friend.player.id
    ):
        return None
    if (table := storage.load_entrants_table(s, friend)) is None:
        was_forgotten = entries.was_forgotten(s.db, found.key, friend.player.id)
        return None if was_forgotten else presses.EnterTournament()
    if table.in_play:
        press = next_plan(s, friend, table, people=set())
        return press if isinstance(press, presses.Press) else None
    mode = table.mode
    if not (isinstance(mode, EntrantMode) and mode.hands_left):
        return None
    usual = random.Random(f"{mode.user} {mode.played}").choice(USUAL_MATCH_BETS)
    hand = TournamentHand(mode.number, mode.played)
    return presses.TournamentBet(hand, usual if usual <= mode.stack else None)


def best_move(dealt: DealtRound, n: int, can_pay: bool) -> Move:
    return advise(Decision.facing(dealt.round, n), can_pay).best


def match_press(
    table: Table, mode: MatchMode, user: int
) -> presses.JoinMatch | presses.MatchBet | None:
    """Returns the press that a match with no round in play needs from the user, if any."""
    match, n = mode.match, mode.index_of(user)
    if isinstance(table.phase, SignUp):
        return presses.JoinMatch(table.number) if n is None else None
    if n is None or match.over or table.lineup.bet_of(user):
        return None
    return presses.MatchBet(table.number, match.played + 1, _match_bet(match, n))


def _take_seat(s: Session, friend: Caller, table: Table) -> Plan:
    """The friend repeats their last bet if they can, and otherwise names the nearest legal one."""
    last_bet, chips, settings = betting.budget(s, friend, table)
    if chips < settings.min_bet:
        return Remark(
            f"I can't cover a bet of {settings.min_bet:,}. "
            f"Alice, could you type `/casino grant player:{friend.player.name} "
            f"amount:{settings.min_bet}`?"
        )
    bet = within_limits(last_bet or 0, chips, settings)
    after = table.number - 1 if isinstance(table.phase, Lobby) else table.number
    if bet == last_bet:
        return presses.Join(table.number, after)
    return TypedBet(presses.ChangeBet(table.number, after), bet)


def _match_bet(match: Match[Player], n: int) -> int | None:
    """Returns a modest bet or, near the end, one that could catch the leader. None is all in."""
    stack = match.entrants[n].stack
    gap = max(match.entrants[other].stack for other in match.playing if other != n) - stack
    late = match.rounds - match.played <= CHASING_ROUNDS
    usual = random.Random(f"{n} {stack} {match.played}").choice(USUAL_MATCH_BETS)
    wanted = gap + 1 if late else usual
    return next((bet for bet in stakes.BETS if wanted <= bet <= stack), None)
