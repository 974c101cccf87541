"""The demo's computer players. Each takes a moment to think, and then acts as a person would."""

import random
from collections.abc import Set
from typing import NamedTuple

import discord
import simcord

from bot.casino.players import Caller, Player
from bot.chat.transport import custom_ids
from bot.demo.plans import Plan, Remark, TypedBet, next_plan, tournament_press
from bot.demo.server import Server
from bot.render.presses import EnterTournament, Press
from bot.store.tables import HOUSE

THINKING_SECONDS = 1.5, 3.5


class _Intention(NamedTuple):
    plan: Plan
    message: discord.Message
    due_at: float


class Friends:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._intentions: dict[int, _Intention] = {}
        self._planned_for: tuple[int, Set[int]] | None = None
        """How many events the server had had when the friends last planned, and who was viewed."""
        self._remarks_made: set[Remark] = set()
        self._private_boards: dict[int, simcord.ResponseMessage] = {}
        """Each friend's board in the tournament."""

    async def act(self, viewed: Set[int]) -> None:
        """Does whatever is due. `viewed` has the ids of the users that the open tabs show."""
        env = self._server.env
        for friend in self._server.friends:
            if (situation := (len(env.backend.transcript), viewed)) != self._planned_for:
                self._planned_for = situation
                await self._plan(viewed)
            intention = self._intentions.get(friend.id)
            if intention and intention.due_at <= env.now().timestamp():
                del self._intentions[friend.id]
                await self._carry_out(friend, intention)

    async def _plan(self, viewed: Set[int]) -> None:
        """Alice never plays by herself, and with no tab open nobody does."""
        alice, *others = self._server.friends
        earlier, self._intentions = self._intentions, {}
        for friend in others:
            if not viewed or friend.id in viewed:
                continue
            new = await self._intention_of(friend, people={alice.id, *viewed})
            if new := new or await self._tournament_intention_of(friend):
                old = earlier.get(friend.id)
                is_same = old and old.message.id == new.message.id and old.plan == new.plan
                self._intentions[friend.id] = old if old and is_same else new

    async def _intention_of(
        self, friend: simcord.MemberActor, people: Set[int]
    ) -> _Intention | None:
        """Returns None until the board has the button that the plan needs, and it is enabled."""
        _, channel, _, bot = self._server
        board = bot.boards.for_player(channel.id, friend.id)
        message = next((m for m in channel.history() if board and m.id == board.message), None)
        if not (board and message):
            return None
        plan = await bot.casino.run(next_plan, self._caller(friend), board.table, people)
        if isinstance(plan, Remark):
            is_possible = plan not in self._remarks_made
        else:
            press = plan.opens_form if isinstance(plan, TypedBet) else plan
            is_possible = press in _enabled_presses(message)
        if plan is None or not is_possible:
            return None
        return self._after_thinking(plan, message)

    async def _tournament_intention_of(self, friend: simcord.MemberActor) -> _Intention | None:
        """A friend who has no private board with the button that they need presses Play."""
        _, channel, _, bot = self._server
        press = await bot.casino.run(tournament_press, self._caller(friend))
        if press is None or (public := bot.boards.current(channel.id, HOUSE)) is None:
            return None
        own = self._private_boards.get(friend.id)
        if own and press in _enabled_presses(own.message):
            return self._after_thinking(press, own.message)
        standings = next((m for m in channel.history() if m.id == public.message), None)
        return self._after_thinking(EnterTournament(), standings) if standings else None

    def _after_thinking(self, plan: Plan, message: discord.Message) -> _Intention:
        now = self._server.env.now().timestamp()
        return _Intention(plan, message, now + random.uniform(*THINKING_SECONDS))

    def _caller(self, friend: simcord.MemberActor) -> Caller:
        player = Player(friend.id, friend.name, friend.name)
        return Caller(friend.guild.id, self._server.channel.id, player)

    async def _carry_out(self, friend: simcord.MemberActor, intention: _Intention) -> None:
        match intention.plan:
            case Remark(text) as remark:
                self._remarks_made.add(remark)
                await friend.send(self._server.channel, text)
            case TypedBet(press, chips):
                answer = await friend.click(intention.message, custom_id=custom_ids.encode(press))
                if answer.modal:
                    await friend.submit_modal(answer, {"bet": str(chips)})
            case EnterTournament() as press:
                answer = await friend.click(intention.message, custom_id=custom_ids.encode(press))
                if answer.response:
                    self._private_boards[friend.id] = answer.response
            case Press() as press:
                await friend.click(intention.message, custom_id=custom_ids.encode(press))


def _enabled_presses(message: discord.Message) -> list[Press | None]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    buttons = [part for row in rows for part in row.children if isinstance(part, discord.Button)]
    return [custom_ids.decode(button.custom_id or "") for button in buttons if not button.disabled]
