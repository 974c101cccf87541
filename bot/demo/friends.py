"""The friends whom nobody is playing. They press the board's buttons, on the coach's advice."""

import random
from collections.abc import Set
from typing import NamedTuple

from bot.casino.players import Player
from bot.casino.table.model import Table
from bot.coach import Decision, advise
from bot.demo.server import Server
from bot.match import Match
from bot.render.board.controls import MATCH_BETS
from bot.render.words import MOVES

THINKING_SECONDS = 1.5, 3.5
USUAL_BETS = 50, 100, 100, 250
CHASING_ROUNDS = 2


class Plan(NamedTuple):
    label: str
    about: object
    """A plan is dropped when this changes."""


class Friends:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._plans: dict[int, tuple[Plan, float]] = {}
        """By friend, with the time at which they will press."""

    async def act(self, people: Set[int]) -> None:
        """Make each press that is due. `people` has the friends that a person is playing."""
        env, channel, friends, bot = self._server
        now = env.now().timestamp()
        for friend in friends:
            board = bot.boards.current(channel.id)
            free = people and friend.id not in people
            plan = _plan(board.table, friend.id, people) if board and free else None
            if not (board and plan):
                self._plans.pop(friend.id, None)
            elif friend.id not in self._plans or self._plans[friend.id][0] != plan:
                self._plans[friend.id] = plan, now + random.uniform(*THINKING_SECONDS)
            elif self._plans[friend.id][1] <= now:
                del self._plans[friend.id]
                (message,) = [m for m in channel.history() if m.id == board.message]
                tr = bot.languages.of(board.table.guild)
                await friend.click(message, label=tr.button(plan.label))


def coming_move(table: Table, user: int) -> Plan | None:
    """The coach's move for a hand that its player has yet to choose for."""
    round_, seat = table.live_round, table.seat_of(user)
    if round_ is None or seat is None or not table.is_playing(user):
        return None
    if not round_.coming_moves(seat) or table.seats[seat].early:
        return None
    best = advise(Decision.facing(round_, seat), table.seats[seat].can_pay).best
    return Plan(MOVES[best], (table.number, round_.seats[seat]))


def _plan(table: Table, user: int, people: Set[int]) -> Plan | None:
    """They wait for their turn, so that a newcomer can follow, and never start a round."""
    if any(player.id == user for player in table.to_act):
        return coming_move(table, user)
    if match := table.running_match:
        return match_plan(table, match, user)
    coming = {sitter.player.id for sitter in table.coming}
    if table.active and not table.live_round and user not in coming and coming & people:
        return Plan("Join" if table.in_lobby else "Play again", table.number)
    return None


def match_plan(table: Table, match: Match[Player], user: int) -> Plan | None:
    n = table.entrant(user)
    if table.signing_up:
        return Plan("Join", table.number) if n is None else None
    if n is None or match.over or table.live_round or table.placed(user):
        return None
    return Plan(_match_bet(match, n), (match.number, match.played))


def _match_bet(match: Match[Player], n: int) -> str:
    """The label of a modest bet, or near the end of one that could catch the leader."""
    stack = match.entrants[n].stack
    gap = max(match.entrants[other].stack for other in match.playing if other != n) - stack
    late = match.rounds - match.played <= CHASING_ROUNDS
    wanted = gap + 1 if late else random.Random(f"{n} {stack} {match.played}").choice(USUAL_BETS)
    return next((str(bet) for bet in MATCH_BETS if wanted <= bet <= stack), "All in")
