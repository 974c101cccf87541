"""What is done at the start and then hourly: catching up, and deleting what has expired."""

import discord

from bot.casino import Casino
from bot.casino.admin import housekeeping
from bot.casino.table.phases import Ended
from bot.chat.background import Background
from bot.chat.grader import Grader
from bot.chat.handlers.context import Services

EVERY_SECONDS = 3600


class Housekeeper:
    def __init__(
        self,
        client: discord.Client,
        casino: Casino,
        services: Services,
        grader: Grader,
        background: Background,
    ) -> None:
        self._client, self._casino, self._services = client, casino, services
        self._grader, self._background = grader, background

    async def run(self) -> None:
        self._background.call_later(self, EVERY_SECONDS, self.run)
        self._retry_boards()
        self._grader.grade()
        present = {guild.id for guild in self._client.guilds}
        for guild in await self._casino.run(housekeeping.compare_servers, present):
            self._services.recovery.server_gone(guild)
        while not self._background.closed and await self._casino.run_in_thread(housekeeping.purge):
            pass
        await self._reload_languages()
        await self._casino.database.empty_log()

    def _retry_boards(self) -> None:
        boards, expired = (
            self._services.boards,
            self._casino.clock.now() - housekeeping.KEEP_SECONDS,
        )
        for board in boards:
            if isinstance(phase := board.table.phase, Ended) and phase.ended_at < expired:
                boards.close(board)
            else:
                board.retry()

    async def _reload_languages(self) -> None:
        """This drops the servers that the purge has deleted."""
        languages = self._services.languages
        await languages.load()
        for server in self._client.guilds:
            if not server.unavailable:
                await languages.note_locale(server, self._services.boards.redraw_server)
