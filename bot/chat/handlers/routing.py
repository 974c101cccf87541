"""Declares commands and buttons, and does for each what its declaration asks."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.casino.accounts import access
from bot.casino.refusals import MatchFull, MatchOn, NoRound, NotSeated
from bot.casino.table.refusals import Outdated
from bot.casino.tournaments import entrants
from bot.chat.handlers.context import Context
from bot.chat.transport import permissions
from bot.chat.transport.discord_time import last_changed, timestamp_of
from bot.chat.transport.press_guard import PressTimes
from bot.chat.transport.reply import PUBLIC, Declined, answering
from bot.render.presses import Press
from bot.render.replies import short_replies
from bot.store import Unavailable

P = TypeVar("P", bound=Press)
Command = app_commands.Command[Any, ..., None]
CommandHandler = Callable[..., Awaitable[object]]
ButtonHandler = Callable[[Context, P], Awaitable[object]]


class _Button(NamedTuple):
    handler: ButtonHandler[Any]
    needs_permissions: bool
    only_shows: bool


class Handlers:
    """The commands and buttons of one feature."""

    def __init__(self, group: app_commands.Group | None = None) -> None:
        """With a group, the commands become its subcommands."""
        self._group = group
        self._commands: list[Command | app_commands.Group] = (
            [group] if group and not group.parent else []
        )
        self.buttons: dict[type[Press], _Button] = {}

    def add_commands_to(self, tree: app_commands.CommandTree[Any]) -> None:
        for command in self._commands:
            tree.add_command(command)

    def command(
        self, name: str, description: str, *, needs_permissions: bool = False, public: bool = False
    ) -> Callable[[CommandHandler], Command]:
        """Declares a slash command. Its handler takes a `Context`, and then the options.

        `needs_permissions`: it can take chips or open a table, so the bot must be able to keep a
        board up to date. `public`: its answer is for everyone, which a deferral must know.
        """

        def declare(handler: CommandHandler) -> Command:
            @wraps(handler)  # so that discord.py finds the handler's options
            async def callback(interaction: discord.Interaction, **options: Any) -> None:
                ctx = Context(interaction)
                async with answering(ctx), _serving(ctx, needs_permissions):
                    await handler(ctx, **options)

            extras = PUBLIC if public else {}
            command: Command = app_commands.Command(
                name=name, description=description, callback=callback, extras=extras
            )
            if self._group:
                self._group.add_command(command)
            else:
                self._commands.append(command)
            return command

        return declare

    def button(
        self, press: type[P], *, needs_permissions: bool = False, only_shows: bool = False
    ) -> Callable[[ButtonHandler[P]], ButtonHandler[P]]:
        """Declares the handler of a button or a form.

        `needs_permissions` is as for a command. `only_shows`: the button doesn't play, bet, answer
        or leave, so it works even just after the screen has changed.
        """

        def declare(handler: ButtonHandler[P]) -> ButtonHandler[P]:
            self.buttons[press] = _Button(handler, needs_permissions, only_shows)
            return handler

        return declare


async def handle_press(
    buttons: Mapping[type[Press], _Button], interaction: discord.Interaction
) -> None:
    ctx, on_shown = Context(interaction), None
    button = buttons.get(type(ctx.press)) if ctx.press else None
    async with answering(ctx):
        if not (button and button.only_shows) and _is_too_soon(ctx):
            return
        _, channel, player = ctx.caller
        on_shown = ctx.services.guard.expect_answer(
            channel, player.id, timestamp_of(interaction.id)
        )
        if button is None:
            raise Declined(ctx.tr(short_replies.UNKNOWN))
        async with _serving(ctx, button.needs_permissions):
            await ctx.arrive_at(ctx.pressed_board)
            await button.handler(ctx, ctx.press)
    # A refusal changes the screen too, so this comes after `answering` has sent any.
    if on_shown is not None:
        on_shown(ctx.shown_at)


def choices(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """Returns an option's choices, from the members of a string enum and their names."""
    return [app_commands.Choice(name=name, value=member.value) for member, name in names.items()]


@asynccontextmanager
async def _serving(ctx: Context, needs_permissions: bool) -> AsyncIterator[None]:
    if needs_permissions:
        await permissions.require(ctx, ctx.services.limiter)
    try:
        yield
    except Unavailable:
        ctx.services.recovery.disk_failed(ctx.caller.channel)
        raise
    except (MatchOn, MatchFull):
        # These offer solo play, which is no use to someone who may not play at all.
        await ctx.run(access.check_may_play, ctx.caller.guild, ctx.caller.player.id)
        raise
    except (NoRound, NotSeated):
        # These point to `/blackjack`, which would stake the balance of someone in a tournament.
        if ctx.is_command:
            await ctx.run(entrants.check_not_meant_for_tournament, ctx.caller)
        raise
    except Outdated as refusal:
        if refusal.table:
            await ctx.show_again(refusal.table)
        raise
    await ctx.tell_events()


def _is_too_soon(ctx: Context) -> bool:
    """Only a button can be pressed by mistake, since a form has to be filled in first."""
    interaction, message = ctx.interaction, ctx.interaction.message
    if interaction.type is not discord.InteractionType.component or message is None:
        return False
    return ctx.services.guard.is_too_soon(
        PressTimes(
            channel=ctx.caller.channel,
            user=interaction.user.id,
            made_at=timestamp_of(interaction.id),
            message=message.id,
            posted_at=timestamp_of(message.id),
            edited_at=last_changed(message),
        )
    )
