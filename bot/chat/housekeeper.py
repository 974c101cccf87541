"""What is done at the start and then hourly: catching up, and deleting what has expired."""

import discord

from bot.casino import Casino
from bot.casino.admin import housekeeping
from bot.casino.table.model import Result
from bot.chat.background import Background
from bot.chat.boards.dispatch import Dispatch
from bot.chat.grader import Grader
from bot.chat.transport.languages import ServerLanguages

EVERY_SECONDS = 3600


class Housekeeper:
    def __init__(
        self,
        client: discord.Client,
        casino: Casino,
        dispatch: Dispatch,
        grader: Grader,
        languages: ServerLanguages,
        background: Background,
    ) -> None:
        self._client, self._casino, self._dispatch = client, casino, dispatch
        self._grader, self._languages, self._background = grader, languages, background

    async def run(self) -> None:
        self._background.call_later(self, EVERY_SECONDS, self.run)
        boards, expired = (
            self._dispatch.boards,
            self._casino.clock.now() - housekeeping.KEEP_SECONDS,
        )
        for board in boards:
            if isinstance(phase := board.table.phase, Result) and phase.ended_at < expired:
                boards.drop(board)
        boards.retry(boards)
        self._grader.grade()
        present = {guild.id for guild in self._client.guilds}
        for guild in await self._casino.run(housekeeping.roll_call, present):
            self._dispatch.server_gone(guild)
        while not self._background.closed and await self._casino.run_in_thread(housekeeping.purge):
            pass
        await self._languages.load()  # again, to drop the servers that the purge has deleted
        for server in self._client.guilds:
            if not server.unavailable:
                await self._languages.note_locale(server, boards.redraw_server)
        await self._casino.database.empty_log()
