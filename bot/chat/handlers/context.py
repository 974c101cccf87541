"""What a handler is given: its reply, and the ways to run an action and answer with the board."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord.utils import MISSING

from bot.casino import Session
from bot.casino.events import BetTooEarly, Event, PrivateEvent, SecretBet
from bot.casino.play import presence
from bot.casino.players import Caller
from bot.casino.table.model import Seen, Table
from bot.casino.table.storage import TableOpened
from bot.casino.tournaments import entrants
from bot.chat.boards import private
from bot.chat.boards.board import Board
from bot.chat.boards.dispatch import Committed, Dispatch
from bot.chat.boards.pictures import Pictures
from bot.chat.boards.recovery import Recovery
from bot.chat.boards.registry import Boards
from bot.chat.coach import Coach
from bot.chat.handlers.reposts import Reposts
from bot.chat.handlers.threads import noting_parent
from bot.chat.transport import custom_ids
from bot.chat.transport.announcements import Announcer
from bot.chat.transport.discord_time import timestamp_of
from bot.chat.transport.languages import ServerLanguages
from bot.chat.transport.limiter import Limiter
from bot.chat.transport.messages import Buttons
from bot.chat.transport.press_guard import PressGuard
from bot.chat.transport.reply import Reply
from bot.render.presses import BoardPress
from bot.render.replies import private_events, short_replies
from bot.store import Database, Unavailable, boards
from bot.store.boards import PendingPost

P = ParamSpec("P")
T = TypeVar("T")

TableAction = Callable[[Session, Caller], Table]
"""An action that returns the table whose board should answer the player."""


class _Placement(Enum):
    """Where the answer to an action puts a board that has a message already."""

    IN_PLACE = auto()
    REPOSTED = auto()
    HELD_BACK = auto()
    """In place, because the caller has had it reposted too often. They are told so."""


@dataclass(frozen=True)
class Services:
    """The parts of the bot that handlers use."""

    database: Database
    dispatch: Dispatch
    boards: Boards
    pictures: Pictures
    recovery: Recovery
    coach: Coach
    languages: ServerLanguages
    limiter: Limiter
    announcer: Announcer
    guard: PressGuard
    reposts: Reposts
    command_ids: dict[str, int] = field(default_factory=dict)
    """Discord's id for each command's name, once the commands are registered."""

    def attach_to(self, interaction: discord.Interaction) -> None:
        interaction.extras[Services] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Services":
        services: Services = interaction.extras[Services]
        return services


class Context(Reply):
    """One command, press or form that is being handled."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.services = Services.of(interaction)
        super().__init__(interaction, self.services.languages)
        self.press = custom_ids.decode(interaction.custom_id or "")
        self._boards = self.services.boards
        self._untold: list[PrivateEvent] = []

    @property
    def callers_board(self) -> Board | None:
        """The board that the caller's typed commands go to."""
        return self._boards.for_player(self.caller.channel, self.caller.player.id)

    @property
    def pressed_board(self) -> Board | None:
        """The pressed board, if it is the channel's current one or the caller's solo one."""
        message, (_, channel, player) = self.interaction.message, self.caller
        current = self._boards.current(channel), self._boards.current(channel, player.id)
        return next((b for b in current if b and message and b.message == message.id), None)

    async def run(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commits an action and updates its boards. `tell_events` sends its private events."""
        async with self._committed(lambda s: action(s, *args, **kwargs)) as committed:
            return committed.result

    async def run_in_thread(self, action: Callable[[Session], T]) -> T:
        """Like `run`, for an action whose time grows with a server's size or a player's past."""
        async with self._committed(action, in_thread=True) as committed:
            return committed.result

    async def act(
        self,
        action: Callable[Concatenate[Session, Caller, P], Table],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table:
        """Commits an action at a table, and answers with that table's board.

        A command is answered with a new message, and a press with an edit of the pressed one.
        """
        placement = _Placement.REPOSTED if self.is_command else _Placement.IN_PLACE
        return await self._act(lambda s, caller: action(s, caller, *args, **kwargs), placement)

    async def act_with_repost_limit(self, action: TableAction) -> None:
        """Like `act`, for a request to repost that could be repeated until it fills the channel."""
        _, channel, player = self.caller
        with self.services.reposts.attempt(channel, player.id, self.callers_board) as allowed:
            await self._act(action, _Placement.REPOSTED if allowed else _Placement.HELD_BACK)

    async def act_in_place(self, action: TableAction) -> None:
        """Like `act`, for a press on a solo result: the next round takes over that message."""
        result = self._boards.current(self.caller.channel, self.caller.player.id)
        is_free = result is None or await result.can_release_message()
        pressed = self.interaction.message
        await self._act(
            action, _Placement.IN_PLACE, reuse=pressed.id if pressed and is_free else None
        )

    async def arrive_at(self, board: Board | None) -> None:
        """Notes that the caller is at the board's table, whatever becomes of their request."""
        if board and presence.needs_waking(board.table, self.caller.player.id):
            await self.run(presence.wake, board.table.id, self.caller.player.id)

    async def arrive_if_seated(self) -> None:
        """Like `arrive_at`, for a command that means nothing from someone who isn't playing."""
        board = self.callers_board
        if board and board.table.mode.has_player(board.table, self.caller.player.id):
            await self.arrive_at(board)

    async def seen(self) -> Seen | None:
        """Returns what the caller's board showed at the moment that they typed their command."""
        board, typed_at = self.callers_board, timestamp_of(self.interaction.id)
        return await board.seen_by(self.caller.player.id, typed_at) if board else None

    async def show_again(self, table: Table) -> None:
        """Answers with the board, after a request that may have come from an outdated one."""
        if table.mode.is_private:
            await self._answer_in_private(table)
        elif not self.is_command:
            await self._answer_press(self._boards.find_or_reopen(table))
        elif table.active and (board := self._boards.find(table)):
            attempt = self.services.reposts.attempt(table.channel, self.caller.player.id, board)
            with suppress(Unavailable), attempt as allowed:
                if allowed:
                    await board.answer_with_post(self, await self.run(self._begin_post, table))

    async def tell_events(self, *also: str, round_number: int = 0) -> None:
        """Tells the caller of the private events so far, in one message."""
        events, self._untold = self._untold, []
        if lines := [*private_events.lines(self.tr, events), *also]:
            buttons = private_events.buttons(self.tr, events, round_number)
            await self.say("\n".join(lines), view=Buttons(buttons) if buttons else MISSING)

    @asynccontextmanager
    async def _committed(
        self, action: Callable[[Session], T], *, in_thread: bool = False
    ) -> AsyncIterator[Committed[T]]:
        action = noting_parent(self.interaction, action)
        async with self.services.dispatch.committed(action, in_thread=in_thread) as committed:
            self._untold += committed.private_events
            for board in committed.boards:
                board.hurry()
            yield committed

    async def _act(
        self, action: TableAction, placement: _Placement, *, reuse: int | None = None
    ) -> Table:
        def work(s: Session) -> tuple[Table, bool, PendingPost | None]:
            table = action(s, self.caller)
            is_new = TableOpened(table.id) in s.events
            if is_new and reuse:
                boards.reuse_message(s.db, table.id, reuse)
                return table, is_new, None
            is_public = not (_is_secret(s.events) or table.mode.is_private)
            needs_post = is_new or (placement is _Placement.REPOSTED and is_public)
            return table, is_new, self._begin_post(s, table) if needs_post else None

        async with self._committed(work) as committed:
            table, is_new, post = committed.result
            if table.mode.is_private:
                await self._answer_in_private(table)
                return table
            board = self._boards.find_or_reopen(table)
            if is_new and reuse:
                self._boards.hand_over(reuse, board)
            if not self.is_command:
                board.block_presses_until_read(
                    self.caller.player.id, timestamp_of(self.interaction.id)
                )
            await (board.answer_with_post(self, post) if post else self._answer_press(board))
        was_limited = placement is _Placement.HELD_BACK and not (
            post or _is_secret(committed.private_events)
        )
        also = [self.tr(short_replies.STAYS_PUT)] if was_limited else []
        await self.tell_events(*also, round_number=table.number)
        return table

    async def _answer_in_private(self, table: Table) -> None:
        shown = await self.run(entrants.as_shown, table)
        await private.answer_with_board(self, self.services.pictures, shown)

    async def _answer_press(self, board: Board) -> None:
        """Edits the pressed message, if it is a board of the same table."""
        message, press = self.interaction.message, self.press
        names_table = isinstance(press, BoardPress) and press.round == board.table.number
        if message and not self.pressed_in_private and (names_table or message.id == board.message):
            await board.answer_press(self, message.id)
        else:
            board.retry()

    def _begin_post(self, s: Session, table: Table) -> PendingPost:
        """Stores the interaction's token, which can find the posted board after a crash."""
        post = PendingPost(self.interaction.token, is_response=True)
        boards.add_post(s.db, table.id, post)
        return post


def _is_secret(events: Sequence[Event]) -> bool:
    """True if the reply must be private.

    Discord lets anyone see the options of a public command, which would reveal a secret bet.
    """
    return any(isinstance(event, SecretBet | BetTooEarly) for event in events)
