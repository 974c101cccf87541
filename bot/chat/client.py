"""The Discord client. It puts the parts together, and hands Discord's events to them."""

import asyncio
import logging
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.casino import Casino
from bot.casino.admin import housekeeping
from bot.casino.events import Event
from bot.casino.table.storage import TableSaved
from bot.chat.background import Background
from bot.chat.boards.alarms import Alarms
from bot.chat.boards.calls import BoardCalls
from bot.chat.boards.dispatch import Dispatch
from bot.chat.boards.pictures import Pictures
from bot.chat.boards.recaps import Recaps
from bot.chat.boards.recovery import Recovery
from bot.chat.boards.registry import Boards
from bot.chat.boards.tournaments import Tournaments
from bot.chat.boards.writer import BoardTools
from bot.chat.coach import Coach
from bot.chat.grader import Grader
from bot.chat.handlers import accounts, admin, learning, matches, table, tournaments
from bot.chat.handlers.context import Context, Services
from bot.chat.handlers.reposts import Reposts
from bot.chat.handlers.routing import handle_press
from bot.chat.housekeeper import Housekeeper
from bot.chat.transport import failures, internals
from bot.chat.transport.admission import Admission
from bot.chat.transport.announcements import Announcer
from bot.chat.transport.discord_time import DiscordTime
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.languages import CommandTranslator, ServerLanguages
from bot.chat.transport.limiter import Limiter
from bot.chat.transport.permissions import invite_url
from bot.chat.transport.press_guard import PressGuard
from bot.chat.transport.registration import Registration
from bot.chat.transport.reply import Declined, answering
from bot.render.replies import short_replies

log = logging.getLogger(__name__)

FEATURES = [
    table.handlers,
    matches.handlers,
    accounts.handlers,
    learning.handlers,
    admin.handlers,
    tournaments.handlers,
    tournaments.managers_handlers,
]
BUTTONS = {press: button for each in FEATURES for press, button in each.buttons.items()}
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

internals.silence_voice_warnings()


class Tree(app_commands.CommandTree["BlackjackBot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Only a command that is registered in another form than this version's gets here."""
        log.warning("A command didn't match its registration: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            self.client.services.attach_to(interaction)
            ctx = Context(interaction)
            async with answering(ctx):
                raise Declined(ctx.tr(short_replies.UNKNOWN))


class BlackjackBot(internals.BackingOffClient):
    def __init__(self, casino: Casino, **options: Any) -> None:
        super().__init__(
            # Messages are only counted. Their text would need a privileged intent.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=failures.LONGEST_RATE_LIMIT,
            **options,
        )
        self.casino, self.background = casino, Background(casino.clock)
        self.coach, self.grader = Coach(), Grader(casino, self.background)
        self.languages = ServerLanguages(casino.database)
        self._limiter, self._time, guard = Limiter(), DiscordTime(), PressGuard()
        self._gateway = Gateway(self, lambda: self._recovery.gateway_changed())
        pictures = Pictures(casino)
        calls = BoardCalls(self, pictures, self.languages, self._time, self._limiter)
        self.boards = Boards(
            BoardTools(casino, self.background, calls, guard),
            self._gateway.is_connected,
            set_alarm=lambda board: self._alarms.set(board),
            channel_gone=lambda channel: self._recovery.channel_gone(channel),
        )
        dispatch = Dispatch(casino, self.boards, on_event=self._note_event)
        self._tournaments: Tournaments = Tournaments(
            casino.clock, self.background, dispatch, self.boards
        )
        self._recaps: Recaps = Recaps(casino.clock, self.background, dispatch)
        self._recovery: Recovery = Recovery(self.boards, dispatch, self.background)
        self._alarms: Alarms = Alarms(
            casino.clock, self.background, self._gateway, dispatch, self._recovery
        )
        self._admission = Admission(
            self._time, self._gateway.is_connected, self.boards.pause_channel
        )
        self.services = Services(
            database=casino.database,
            dispatch=dispatch,
            boards=self.boards,
            pictures=pictures,
            recovery=self._recovery,
            coach=self.coach,
            languages=self.languages,
            limiter=self._limiter,
            announcer=Announcer(self, self._limiter, self.background),
            guard=guard,
            reposts=Reposts(casino.clock),
        )
        self._housekeeper = Housekeeper(self, casino, self.services, self.grader, self.background)
        internals.report_message_ids(self, self.boards.note_message)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for feature in FEATURES:
            feature.add_commands_to(self.tree)
        self._registration = Registration(
            self.tree, self._limiter, self.background, self._on_registered
        )

    async def admit(self, interaction: Interaction) -> bool:
        """Returns True if the interaction should be handled."""
        if self.background.closed:
            return False
        self.services.attach_to(interaction)
        if task := asyncio.current_task():
            self.background.watch(task)
        return await self._admission.admit(interaction)

    async def setup_hook(self) -> None:
        if self.application:
            log.info("Invite the bot to a server: %s", invite_url(self.application.id))
        await self.tree.set_translator(CommandTranslator())
        await self.casino.run_in_thread(housekeeping.finish_purges)
        await self.languages.load()
        await self._recovery.restore_boards()
        await self._recaps.restore()
        self._tournaments.restore()

    async def stop_work(self) -> None:
        """Finishes or cancels everything that uses the database, which may then be closed."""
        await self.background.close()
        self._gateway.close()
        self.coach.close()
        self.grader.close()
        self.services.pictures.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def on_ready(self) -> None:
        self.background.start(self._housekeeper.run())
        self._registration.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES and await self.admit(interaction):
            await handle_press(BUTTONS, interaction)

    async def on_shard_connect(self, shard: int) -> None:
        self._time.reconnected()
        self._gateway.set_connected(shard, True)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_connect(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._gateway.set_connected(shard, False)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._gateway.set_available(guild.id, False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._gateway.set_available(guild.id, True)
        self.background.start(self.languages.note_locale(guild, self.boards.redraw_server))

    async def on_guild_update(self, _: object, guild: discord.Guild) -> None:
        self.background.start(self.languages.note_locale(guild, self.boards.redraw_server))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        joined = partial(housekeeping.server_joined, guild=guild.id)
        self.background.call_soon(partial(self.casino.run_in_thread, joined))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage by another event, so this is a real removal."""
        self._recovery.server_gone(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._recovery.channel_gone(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._recovery.channel_gone(event.thread_id)

    # Each of the next events may have given the bot a permission that a board is waiting for.

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._retry_boards(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._retry_boards(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self._retry_boards(member.guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.boards.retry_channel(thread.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.boards.retry_channel(event.thread_id)

    def _note_event(self, event: Event) -> None:
        self._tournaments.note(event)
        if isinstance(event, TableSaved):
            self._recaps.note_saved(event.table)
            if event.table.dealt and not event.table.in_play:
                self.grader.grade()

    def _retry_boards(self, guild: discord.Guild) -> None:
        for channel in (*guild.channels, *guild.threads):
            self.boards.retry_channel(channel.id)

    def _on_registered(self, command_ids: dict[str, int]) -> None:
        self.services.command_ids.update(command_ids)
        log.info("Ready as %s, in %d server(s). Type /blackjack.", self.user, len(self.guilds))
