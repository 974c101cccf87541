"""The Discord client: it joins the parts, and hands Discord's events to them."""

import logging
from collections import deque

import discord
from discord import app_commands

from bot.casino import Casino, forgetting
from bot.chat import buttons, failures
from bot.chat.background import Background
from bot.chat.boards import Boards
from bot.chat.clocks import Clocks
from bot.chat.coach import Coach
from bot.chat.commands import COMMANDS
from bot.chat.managers import casino as casino_commands
from bot.chat.painter import Painter
from bot.chat.permissions import invite_url
from bot.chat.reply import Declined, Interaction, answering
from bot.chat.tables import Tables
from bot.render import notes

log = logging.getLogger(__name__)

HOUSEKEEPING_SECONDS = 3600
REMEMBERED_EVENTS = 10_000
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no use for voice, so the libraries for it aren't missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree["BlackjackBot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Only a command that Discord knows in another form than we do gets this far."""
        log.warning("A command didn't match its registration: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            async with answering(interaction):
                raise Declined(notes.UNKNOWN)


class BlackjackBot(discord.AutoShardedClient):
    def __init__(self, casino: Casino) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.casino = casino
        self.background = Background(casino.clock)
        self.painter = Painter(casino.database)
        self.coach = Coach(casino, self.background)
        self.boards = Boards(self)
        self.clocks = Clocks(self)
        self.tables = Tables(self)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self.tree.add_command(casino_commands)
        self._recent: deque[int] = deque()
        self._recent_ids: set[int] = set()
        self._resumed = False

    def admit(self, interaction: Interaction) -> bool:
        """False for an event that Discord has sent before, or that comes as the bot stops."""
        if interaction.id in self._recent_ids or self.background.closed:
            return False
        if len(self._recent) == REMEMBERED_EVENTS:
            self._recent_ids.remove(self._recent.popleft())
        self._recent.append(interaction.id)
        self._recent_ids.add(interaction.id)
        return True

    async def setup_hook(self) -> None:
        if self.application:
            log.info("Invite the bot to a server: %s", invite_url(self.application.id))
        await self.clocks.hold_all()
        self.background.start(self._register_commands())
        self.background.start(self.painter.warm_up())

    async def stop_work(self) -> None:
        """Finish or cancel all that uses the database, which may then be closed."""
        await self.background.close()
        self.painter.close()
        self.coach.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            self.background.start(self.clocks.resume())
        self.background.start(self._keep_house())
        log.info("Ready as %s, in %d server(s). Type /blackjack.", self.user, len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES and self.admit(interaction):
            await buttons.pressed(interaction)

    async def on_shard_resumed(self, shard: int) -> None:
        self.boards.retry_stuck()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """After an outage, or a new session of the guild's shard."""
        self._retry_boards(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.background.start(self.casino.run(forgetting.server_joined, guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage by another event, so this is a real removal."""
        self.background.start(self.casino.run(forgetting.server_left, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.background.start(self.tables.abandon(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.background.start(self.tables.abandon(event.thread_id))

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._retry_boards(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._retry_boards(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self._retry_boards(member.guild)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.boards.retry_stuck({event.thread_id})

    def _retry_boards(self, guild: discord.Guild) -> None:
        self.boards.retry_stuck({channel.id for channel in (*guild.channels, *guild.threads)})

    async def _register_commands(self) -> None:
        try:
            await self.tree.sync()
        except failures.CALL_ERRORS as error:
            failures.report(log, "The commands weren't registered; trying again soon", error)
            soon = self.casino.clock.now() + max(300, getattr(error, "retry_after", 0))
            self.background.alarm("commands", soon, self._register_commands)

    async def _keep_house(self) -> None:
        later = self.casino.clock.now() + HOUSEKEEPING_SECONDS
        self.background.alarm("housekeeping", later, self._keep_house)
        self.boards.retry_stuck()
        self.coach.grade()
        await self.casino.run(forgetting.roll_call, {guild.id for guild in self.guilds})
        while not self.background.closed and await self.casino.run(forgetting.sweep):
            pass
        await self.casino.database.empty_log()
