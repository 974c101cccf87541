"""`/casino`, for those who manage a server. Its admins may open it to others."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe

from bot.casino import managing
from bot.casino.session import DAY
from bot.casino.settings import FEWEST_SEATS, LOWEST_BET, MOST_CHIPS, SHORTEST_TURN
from bot.chat.dispatch import Dispatch
from bot.chat.reply import PUBLIC, Declined, answering, player_of
from bot.game import MAX_SEATS
from bot.game.rules import MAX_DECKS
from bot.render import notes
from bot.render.guide import settings_page
from bot.render.page import Button, Style


class CasinoCommands(app_commands.Group):
    def __init__(self, dispatch: Dispatch) -> None:
        super().__init__(
            name="casino",
            description="Manage blackjack in this server",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._dispatch = dispatch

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
            now, tables = await self._dispatch.run(managing.configure, reply.visit.guild, given)
            self._dispatch.publish(*tables)
            await reply.say(settings_page(now, set(given)))

    @command(description="Give a player chips. They don't count in the rankings", extras=PUBLIC)
    @describe(player="Who gets the chips", amount="How many")
    async def grant(
        self, i: Interaction, player: discord.User, amount: Range[int, 1, MOST_CHIPS]
    ) -> None:
        async with answering(i) as reply:
            if player.bot:
                raise Declined(notes.NO_BOTS)
            balance = await self._dispatch.run(
                managing.grant, reply.visit.guild, player_of(player), amount
            )
            await reply.say(notes.granted(player_of(player), amount, balance), public=True)
            await self._dispatch.chips_came(reply.visit.guild, player.id)

    @command(description="Call off this channel's rounds, and return the stakes")
    async def close(self, i: Interaction) -> None:
        async with answering(i) as reply:
            await self._dispatch.act(reply, managing.close)

    @command(description="Start a new season: everyone's chips and statistics start again")
    async def reset(self, i: Interaction) -> None:
        async with answering(i) as reply:
            season = await self._dispatch.run(managing.season, reply.visit.guild)
            yes = Button("reset", "Start a new season", Style.DANGER)
            await reply.confirm(notes.RESET, yes, Button("cancel", "Cancel"), season)
