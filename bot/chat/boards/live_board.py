"""A table's messages in Discord, and the work that is left to do on them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import discord

from bot.casino.table.model import Table
from bot.chat.boards.screen import Alarm, Screen
from bot.store.boards import PendingPost, Row


class Job(Enum):
    DRAW = auto()
    PING = auto()
    DELETE = auto()
    SAVE = auto()


class Editor(NamedTuple):
    """The token of the last interaction that was answered with the board can edit it for a while.

    The interaction itself isn't kept, since it holds a whole message.
    """

    webhook: discord.Webhook
    until: float


@dataclass(eq=False)
class LiveBoard:
    screen: Screen
    saved: Row
    """As the store has it."""
    message: int | None = field(init=False)
    pinged_turn: int | None = field(init=False)
    pending_deletes: tuple[int, ...] = field(init=False)
    lost_posts: list[PendingPost] = field(default_factory=list)
    """Posts that may have made a message whose id isn't known."""
    ended_posts: list[PendingPost] = field(default_factory=list)
    """Posts whose outcome is known, and that the store still has as pending."""
    responses_posting: int = 0
    post_after: int = 0
    """The board has to be a newer message than this one."""
    uneditable_message: int | None = None
    ping_due: int | None = None
    """The turn that has earned a ping."""
    left_by_ping: tuple[int, int | None] | None = None
    """The message that a ping last took over from, and in which turn."""
    replaced: bool = False
    """The channel has a newer table."""
    given_up: bool = False
    """It will not be drawn again."""
    editor: Editor | None = None
    can_attach: bool = True
    pictured: bool | None = None
    """Whether this round has its picture, once that has been decided."""
    running: set[Job] = field(default_factory=set)
    paused: set[Job] = field(default_factory=set)
    """Jobs that failed, and wait for their retry or for something to change."""
    failed_tries: Counter[Job] = field(default_factory=Counter)
    send_ended: asyncio.Event = field(default_factory=asyncio.Event)

    def __post_init__(self) -> None:
        _, self.message, self.pinged_turn, self.screen.deal_shown, self.pending_deletes = self.saved

    @property
    def table(self) -> Table:
        return self.screen.table

    @property
    def row(self) -> Row:
        deal_shown = self.screen.deal_shown
        return Row(self.table.id, self.message, self.pinged_turn, deal_shown, self.pending_deletes)

    @property
    def pinged(self) -> bool:
        return self.pinged_turn is not None and self.pinged_turn == self.table.turn

    @property
    def owes_ping(self) -> bool:
        return self.ping_due is not None and self.ping_due == self.table.turn and not self.pinged

    @property
    def alarm(self) -> Alarm | None:
        return self.screen.alarm(pinged=self.pinged or self.owes_ping)

    @property
    def editable(self) -> bool:
        return self.message not in (None, self.uneditable_message)

    @property
    def needs_post(self) -> bool:
        return not self.editable or (self.message or 0) <= self.post_after

    @property
    def done(self) -> bool:
        """The result is on screen, and nothing else is left."""
        if self.table.active or self.screen.sends or self.pending_deletes:
            return False
        drawn = self.screen.level and not (self.needs_post or self.lost_posts)
        return (drawn or self.given_up) and self.running <= {Job.SAVE}

    def needs(self, job: Job) -> bool:
        match job:
            case Job.DRAW:
                wanted = self.screen.needs_drawing or self.needs_post or bool(self.lost_posts)
                return (
                    wanted
                    and self.screen.available
                    and not (self.responses_posting or self.given_up)
                )
            case Job.PING:
                return self.owes_ping and self.screen.available and self.screen.level
            case Job.DELETE:
                return bool(self.pending_deletes)
            case Job.SAVE:
                return self.row != self.saved or bool(self.ended_posts) or self.done

    def adopt(self, message: int) -> bool:
        """Learn of a message that shows this table. True if it takes over as the board.

        The newest one is the board: ids grow with time, whichever reply came first.
        """
        old = self.message
        if old is not None and message <= old:
            if message < old:
                self.delete_later(message)
            return False
        if old is not None:
            self.delete_later(old)
        self.message, self.editor = message, None
        self.screen.forget_edits()
        return True

    def end_post(self, post: PendingPost) -> None:
        self.lost_posts = [lost for lost in self.lost_posts if lost != post]
        self.ended_posts.append(post)

    def delete_later(self, message: int) -> None:
        if message not in self.pending_deletes:
            self.pending_deletes += (message,)
