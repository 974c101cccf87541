"""The demo's computer players. They press the board's buttons, on the coach's advice."""

import random
from collections.abc import Set
from typing import NamedTuple

from bot.casino.players import Player
from bot.casino.table.model import Table
from bot.casino.table.modes import MatchMode
from bot.casino.table.phases import Lobby, SignUp
from bot.chat.boards.board import Board
from bot.coach import Decision, advise
from bot.demo.server import Server
from bot.match import Match
from bot.render.board.modes.match import MATCH_BETS
from bot.render.words import MOVES

THINKING_SECONDS = 1.5, 3.5
USUAL_BETS = 50, 100, 100, 250
CHASING_ROUNDS = 2


class PlannedPress(NamedTuple):
    label: str
    about: object
    """The state that the plan was made for. The plan is dropped when that changes."""


class Friends:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._plans: dict[int, tuple[PlannedPress, float]] = {}
        """Each friend's plan, with the time at which they will press."""

    async def act(self, people: Set[int]) -> None:
        """Makes each press that is due. `people` has the ids of the friends that a person plays."""
        env, channel, friends, bot = self._server
        now = env.now().timestamp()
        for friend in friends:
            board = bot.boards.current(channel.id)
            free = people and friend.id not in people
            plan = _plan(board, friend.id, people) if board and free else None
            if not (board and plan):
                self._plans.pop(friend.id, None)
            elif friend.id not in self._plans or self._plans[friend.id][0] != plan:
                self._plans[friend.id] = plan, now + random.uniform(*THINKING_SECONDS)
            elif self._plans[friend.id][1] <= now:
                del self._plans[friend.id]
                (message,) = [m for m in channel.history() if m.id == board.message]
                tr = bot.languages.of(board.table.guild)
                await friend.click(message, label=tr.button(plan.label))


def coming_move(table: Table, user: int, can_pay: bool) -> PlannedPress | None:
    """Returns the coach's move for a hand that its player has yet to choose for."""
    dealt = table.in_play
    if dealt is None or (n := dealt.index_of(user)) is None:
        return None
    if dealt.seats[n].away or dealt.seats[n].early_move or not dealt.round.coming_moves(n):
        return None
    best = advise(Decision.facing(dealt.round, n), can_pay).best
    return PlannedPress(MOVES[best], (table.number, dealt.round.seats[n]))


def _plan(board: Board, user: int, people: Set[int]) -> PlannedPress | None:
    """Returns the friend's next press, if any.

    A friend never starts a round, and waits for their turn so that a newcomer can follow the play.
    """
    table = board.table
    if (dealt := table.in_play) and any(player.id == user for player in dealt.to_act):
        legal = dealt.round.legal_moves(dealt.round.to_act[0])
        return coming_move(table, user, can_pay=board.available_moves == legal)
    if not table.active or table.in_play:
        return None
    if isinstance(table.mode, MatchMode):
        return match_plan(table, table.mode, user)
    coming = {player.id for player in table.lineup.players}
    if user not in coming and coming & people:
        return PlannedPress(
            "Join" if isinstance(table.phase, Lobby) else "Play again", table.number
        )
    return None


def match_plan(table: Table, mode: MatchMode, user: int) -> PlannedPress | None:
    match, n = mode.match, mode.index_of(user)
    if isinstance(table.phase, SignUp):
        return PlannedPress("Join", table.number) if n is None else None
    if n is None or match.over or table.in_play or table.lineup.bet_of(user):
        return None
    return PlannedPress(_match_bet(match, n), (match.number, match.played))


def _match_bet(match: Match[Player], n: int) -> str:
    """Returns the label of a modest bet or, near the end, of a bet that could catch the leader."""
    stack = match.entrants[n].stack
    gap = max(match.entrants[other].stack for other in match.playing if other != n) - stack
    late = match.rounds - match.played <= CHASING_ROUNDS
    wanted = gap + 1 if late else random.Random(f"{n} {stack} {match.played}").choice(USUAL_BETS)
    return next((str(bet) for bet in MATCH_BETS if wanted <= bet <= stack), "All in")
