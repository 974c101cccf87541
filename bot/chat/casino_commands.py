"""`/casino`, for those who manage a server. Its admins may open it to others."""

from io import BytesIO
from sqlite3 import Connection
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.utils import MISSING

from bot.casino import managing, records
from bot.casino.people import Player
from bot.casino.records import Act, History
from bot.casino.session import DAY
from bot.casino.settings import FEWEST_SEATS, LOWEST_BET, MOST_CHIPS, SHORTEST_TURN
from bot.chat import confirmations
from bot.chat.dispatch import Dispatch
from bot.chat.reply import PUBLIC, Declined, answering, player_of
from bot.game import MAX_SEATS
from bot.game.rules import MAX_DECKS
from bot.render import managing as said
from bot.render import notes
from bot.render.records import SHORTEST_ROW, Sheet, history_page, sheet
from bot.store import Database

Chips = Range[int, 1, MOST_CHIPS]
LONGEST_BAN = 3650
# Discord's usual limit. A boosted server's is higher, but the file is held in memory.
LARGEST_FILE = 10 * 2**20


class CasinoCommands(app_commands.Group):
    def __init__(self, dispatch: Dispatch, database: Database) -> None:
        super().__init__(
            name="casino",
            description="Manage blackjack in this server",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._dispatch, self._database = dispatch, database

    @command(description="Show the settings, and change those that you give")
    @describe(
        decks="Decks in the shoe",
        hits_soft_17="Whether the dealer draws on a soft 17",
        blackjack_pays="What a natural blackjack pays",
        double_after_split="Whether a split hand may double",
        surrender="Whether a player may give up for half the bet",
        min_bet="The smallest bet",
        max_bet="The largest bet",
        turn_seconds="Seconds for each move",
        seats="Seats at a table",
        starting_chips="A new player's chips",
        daily_chips="Chips from /daily; 0 turns it off",
        pictures="Whether the board has a picture of the table",
        hints="Whether players may ask for hints",
    )
    async def settings(
        self,
        i: Interaction,
        decks: Range[int, 1, MAX_DECKS] | None = None,
        hits_soft_17: bool | None = None,
        blackjack_pays: Literal["3:2", "6:5"] | None = None,
        double_after_split: bool | None = None,
        surrender: bool | None = None,
        min_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
        max_bet: Range[int, LOWEST_BET, MOST_CHIPS] | None = None,
        turn_seconds: Range[int, SHORTEST_TURN, DAY] | None = None,
        seats: Range[int, FEWEST_SEATS, MAX_SEATS] | None = None,
        starting_chips: Range[int, 0, MOST_CHIPS] | None = None,
        daily_chips: Range[int, 0, MOST_CHIPS] | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
    ) -> None:
        async with answering(i) as reply:
            given = dict(iter(i.namespace))
            now, changed, tables = await self._dispatch.run(managing.configure, reply.visit, given)
            self._dispatch.publish(*tables)
            await reply.say(said.settings_page(now, set(given)))
            if changed:
                await reply.say(said.changed_settings(reply.visit.player, changed), public=True)

    @command(description="Give a player chips. They don't count in the rankings", extras=PUBLIC)
    @describe(player="Who gets the chips", amount="How many")
    async def grant(self, i: Interaction, player: discord.User, amount: Chips) -> None:
        await self._move_chips(i, Act.GRANT, player, amount)

    @command(description="Take chips from a player, such as a grant made by mistake", extras=PUBLIC)
    @describe(player="Whose chips", amount="How many, at most")
    async def take(self, i: Interaction, player: discord.User, amount: Chips) -> None:
        await self._move_chips(i, Act.TAKE, player, amount)

    async def _move_chips(self, i: Interaction, what: Act, user: discord.User, chips: int) -> None:
        async with answering(i) as reply:
            action, player = managing.grant if what is Act.GRANT else managing.take, _person(user)
            moved = await self._dispatch.run(action, reply.visit, player, chips)
            self._dispatch.publish(*moved.tables)
            await reply.say(said.moved_chips(what, reply.visit.player, player, moved), public=True)

    @command(description="Keep a player from playing, and off the rankings")
    @describe(player="Who is banned", days="For how many days; with no end if left out")
    async def ban(
        self, i: Interaction, player: discord.User, days: Range[int, 1, LONGEST_BAN] | None = None
    ) -> None:
        async with answering(i) as reply:
            banned = _person(player)
            until, tables = await self._dispatch.run(managing.ban, reply.visit, banned, days)
            self._dispatch.publish(*tables)
            await reply.say(said.banned(banned, until))

    @command(description="Lift a player's ban")
    @describe(player="Whose ban")
    async def unban(self, i: Interaction, player: discord.User) -> None:
        async with answering(i) as reply:
            await self._dispatch.run(managing.unban, reply.visit, _person(player))
            await reply.say(said.unbanned(_person(player)))

    @command(description="See every change to chips, and what managers have done")
    @describe(player="Whose history; everyone's if left out")
    async def history(self, i: Interaction, player: discord.User | None = None) -> None:
        async with answering(i) as reply:
            guild, size = reply.visit.guild, min(i.filesize_limit, LARGEST_FILE)
            user = player.id if player else None

            def look(db: Connection) -> tuple[History, Sheet]:
                found = records.history(db, guild, user, size // SHORTEST_ROW)
                return found, sheet(found.entries, size)

            reply.defer_now()  # a large upload could miss the 3 s that a first response has
            found, file = await self._database.read(look)
            attached = discord.File(BytesIO(file.data), "history.csv") if file.rows else MISSING
            await reply.with_file(
                lambda ok: (
                    reply.say(history_page(found, file), file=attached)
                    if ok
                    else reply.say(history_page(found, None))
                )
            )

    @command(description="Call off this channel's rounds, and return the stakes")
    async def close(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._dispatch.act(reply, managing.close)

    @command(description="Start a new season: everyone's chips and statistics start again")
    async def reset(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await confirmations.ask_reset(reply, self._dispatch)


def _person(user: discord.User) -> Player:
    if user.bot:
        raise Declined(notes.NO_BOTS)
    return player_of(user)
