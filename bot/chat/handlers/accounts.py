"""A player's chips and statistics, the rankings, taking a break, and deleting one's data."""

import discord
from discord import app_commands
from discord.app_commands import Range, describe
from discord.utils import MISSING

from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period
from bot.casino.admin import forgetting
from bot.casino.play import breaks, daily
from bot.chat.handlers import confirmations
from bot.chat.handlers.context import Context
from bot.chat.handlers.routing import Handlers, choices
from bot.chat.transport.languages import with_values
from bot.chat.transport.messages import Buttons
from bot.chat.transport.reply import player_of
from bot.language import N_, NP_
from bot.render import presses
from bot.render.replies import short_replies
from bot.render.replies.leaderboard import MEASURES, PERIODS, leaderboard_page, page_buttons
from bot.render.replies.statistics import stats_page

handlers = Handlers()


@handlers.command("chips", N_("See how many chips you have"))
async def count_chips(ctx: Context) -> None:
    await ctx.say(short_replies.balance(ctx.tr, await ctx.run(chips.count, ctx.caller)))


@handlers.command("daily", N_("Collect today's free chips"))
async def daily_command(ctx: Context) -> None:
    await claim_daily(ctx, presses.ClaimDaily())


@handlers.button(presses.ClaimDaily)
async def claim_daily(ctx: Context, _: presses.ClaimDaily) -> None:
    await ctx.say(short_replies.daily(ctx.tr, await ctx.run(daily.claim, ctx.caller)))


@handlers.command(
    "stats", N_("See a player's chips, hands, winnings, streaks and skill"), public=True
)
@describe(player=N_("Whose statistics; yours if left out"))
async def show_stats(ctx: Context, player: discord.User | None = None) -> None:
    who = player_of(player or ctx.interaction.user)
    totals, habit = await ctx.run(stats.of_player, ctx.caller.guild, who.id)
    purse = await ctx.run(chips.purse_of, ctx.caller.guild, who.id)
    await ctx.say(stats_page(ctx.public_tr, who, totals, habit, purse), public=True)


@handlers.command("leaderboard", N_("See who is ahead in this server"), public=True)
@describe(by=N_("What to rank by; winnings if left out"), period=N_("All time if left out"))
@app_commands.choices(by=choices(MEASURES), period=choices(PERIODS))
async def leaderboard_command(ctx: Context, by: str = "winnings", period: str = "all") -> None:
    await _show_leaderboard(ctx, Measure(by), Period(period))


@handlers.button(presses.ShowLeaderboard)
async def leaderboard_button(ctx: Context, _: presses.ShowLeaderboard) -> None:
    await _show_leaderboard(ctx, Measure.WINNINGS, Period.ALL_TIME)


async def _show_leaderboard(ctx: Context, by: Measure, period: Period) -> None:
    guild, _, player = ctx.caller
    await ctx.run(chips.rename, guild, player)
    ranking = await ctx.run(stats.ranking, guild, player.id, by, period)
    # The page says where its viewer stands, which would tell the channel of a ban or `/forget`.
    tr = ctx.tr if ranking.excluded else ctx.public_tr
    buttons = page_buttons(tr, ranking)
    view = Buttons(buttons) if buttons else MISSING
    await ctx.say(leaderboard_page(tr, ranking), public=not ranking.excluded, view=view)


@handlers.button(presses.TurnLeaderboard, only_shows=True)
async def turn_leaderboard(ctx: Context, press: presses.TurnLeaderboard) -> None:
    """Anyone may press, and gets pages of their own in private. The public page never changes."""
    guild, _, player = ctx.caller
    ranking = await ctx.run(stats.ranking, guild, player.id, press.by, press.period, press.page)
    buttons = Buttons(page_buttons(ctx.tr, ranking))
    await ctx.replace_or_say(leaderboard_page(ctx.tr, ranking), buttons)


@handlers.command("break", N_("Shut yourself out of blackjack in this server for a while"))
@describe(days=with_values(N_("For how many days, from 1 to {most}"), most=breaks.LONGEST))
async def ask_break(ctx: Context, days: Range[int, 1, breaks.LONGEST]) -> None:
    end = await ctx.run(breaks.end_of_break, ctx.caller.guild, ctx.caller.player.id)
    question, yes = short_replies.ask_break(ctx.tr, days), presses.ConfirmBreak(True, days, end)
    await confirmations.ask(ctx, question, yes, NP_("button", "Start my break"))


@handlers.button(presses.ConfirmBreak)
async def take_break(ctx: Context, press: presses.ConfirmBreak) -> None:
    guild, _, player = ctx.caller
    await ctx.run(breaks.check_not_begun, guild, player.id, press.end_of_last_break)
    if await confirmations.is_confirmed(ctx, press):
        until = await ctx.run(breaks.begin, guild, player.id, press.days)
        await ctx.replace(short_replies.break_begun(ctx.tr, until))


@handlers.command("forget", N_("Delete your chips, statistics and history in this server"))
async def ask_forget(ctx: Context) -> None:
    guild, _, player = ctx.caller
    await ctx.run(forgetting.check_not_playing, guild, player.id)
    yes = presses.ConfirmForget(True, await ctx.run(forgetting.data_since, guild, player.id))
    await confirmations.ask(ctx, ctx.tr(short_replies.FORGET), yes, NP_("button", "Delete my data"))


@handlers.button(presses.ConfirmForget)
async def forget(ctx: Context, press: presses.ConfirmForget) -> None:
    guild, _, player = ctx.caller
    await ctx.run(forgetting.check_not_forgotten, guild, player.id, press.data_since)
    if await confirmations.is_confirmed(ctx, press):
        await ctx.run_in_thread(lambda s: forgetting.forget(s, guild, player.id))
        try:
            await ctx.replace(ctx.tr(short_replies.FORGOTTEN))
        finally:
            await ctx.services.database.empty_log()
