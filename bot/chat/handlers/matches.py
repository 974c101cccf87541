"""Calling a match, signing up for it, and betting in it. Its moves are in `table.py`."""

from functools import partial

from discord.app_commands import Range, describe

from bot.casino.bets import ALL
from bot.casino.learning import reviews
from bot.casino.matches import entry, secret_bets, what_i_need
from bot.casino.matches.secret_bets import MatchRound
from bot.chat.handlers import bet_form
from bot.chat.handlers.context import Context
from bot.chat.handlers.routing import Handlers
from bot.chat.transport.languages import with_values
from bot.language import N_
from bot.match.match import FEWEST_ROUNDS, MOST_ROUNDS, USUAL_ROUNDS
from bot.render import presses
from bot.render.match.podium import round_by_round
from bot.render.match.what_i_need import what_i_need_page

handlers = Handlers()


@handlers.command(
    "match", N_("Play a match against your friends, with a winner"), needs_permissions=True
)
@describe(rounds=with_values(N_("How many rounds; {usual} if left out"), usual=USUAL_ROUNDS))
async def match(ctx: Context, rounds: Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None) -> None:
    await ctx.arrive_at(ctx.callers_board)
    await ctx.act_with_repost_limit(partial(entry.call, rounds=rounds))


@handlers.button(presses.Rematch, needs_permissions=True)
async def rematch(ctx: Context, press: presses.Rematch) -> None:
    await ctx.act(entry.rematch, press.rounds)


@handlers.button(presses.JoinMatch)
async def join(ctx: Context, press: presses.JoinMatch) -> None:
    await ctx.act(entry.join, press.round)


@handlers.button(presses.LeaveSignUp)
async def leave_sign_up(ctx: Context, press: presses.LeaveSignUp) -> None:
    await ctx.act(entry.leave_sign_up, press.round)


@handlers.button(presses.StartMatch)
async def start(ctx: Context, press: presses.StartMatch) -> None:
    await ctx.act(entry.start, press.round, is_manager=ctx.interaction.permissions.manage_guild)


@handlers.button(presses.MatchBet)
async def bet(ctx: Context, press: presses.MatchBet) -> None:
    wanted = ALL if press.chips is None else press.chips
    await ctx.act(secret_bets.bet_by_button, wanted, MatchRound(press.round, press.match_round))


@handlers.button(presses.OtherMatchBet)
async def open_bet_form(ctx: Context, press: presses.OtherMatchBet) -> None:
    check = partial(secret_bets.open_form, meant=MatchRound(press.round, press.match_round))
    form = partial(presses.MatchBetForm, press.round, press.match_round)
    await bet_form.show(ctx, check, form, "Other bet")


@handlers.button(presses.MatchBetForm)
async def submit_bet(ctx: Context, press: presses.MatchBetForm) -> None:
    place = partial(secret_bets.bet, meant=MatchRound(press.round, press.match_round))
    await ctx.act(bet_form.submitted(ctx, press.season, place))


@handlers.button(presses.WhatINeed, only_shows=True)
async def show_what_i_need(ctx: Context, _: presses.WhatINeed) -> None:
    await ctx.say(what_i_need_page(ctx.tr, await ctx.run(what_i_need.work_out, ctx.caller)))


@handlers.button(presses.RoundByRound, only_shows=True)
async def show_stacks(ctx: Context, press: presses.RoundByRound) -> None:
    stacks = await ctx.run(reviews.match_stacks, ctx.caller.guild, press.match, press.round)
    await ctx.say(round_by_round(ctx.tr, stacks))
