"""Starting, stopping and entering a tournament, and betting in it. Its moves are in `table.py`."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, describe

from bot.casino.admin import organising
from bot.casino.bets import ALL, BetRequest
from bot.casino.settings import MOST_CHIPS
from bot.casino.tournaments import entrants
from bot.chat.handlers import admin, bet_form, confirmations
from bot.chat.handlers.context import Context
from bot.chat.handlers.routing import Handlers, choices
from bot.chat.transport.languages import with_values
from bot.language import N_, NP_
from bot.match.tournament import (
    FEWEST_HANDS,
    MOST_HANDS,
    MOST_HOURS,
    USUAL_HANDS,
    USUAL_HOURS,
    Repeat,
    Terms,
)
from bot.render import presses
from bot.render.replies import tournaments

_REPEATS = {
    # Translators: How often a tournament repeats.
    Repeat.NEVER: NP_("choice", "never"),
    Repeat.DAILY: NP_("choice", "daily"),
    Repeat.WEEKLY: NP_("choice", "weekly"),
}

handlers = Handlers()
managers_handlers = Handlers(
    app_commands.Group(
        name="tournament", description=N_("Manage this channel's tournament"), parent=admin.casino
    )
)


@managers_handlers.command(
    "start", N_("Start a tournament that everyone plays at their own pace"), needs_permissions=True
)
@describe(
    hands=with_values(N_("Hands for each player; {usual} if left out"), usual=USUAL_HANDS),
    hours=with_values(N_("Hours until it closes; {usual} if left out"), usual=USUAL_HOURS),
    prize=N_("Chips for the top three to share; none if left out"),
    repeat=N_("Whether it starts again at the same time of day"),
)
@app_commands.choices(repeat=choices(_REPEATS))
async def start(
    ctx: Context,
    hands: Range[int, FEWEST_HANDS, MOST_HANDS] = USUAL_HANDS,
    hours: Range[int, 1, MOST_HOURS] = USUAL_HOURS,
    prize: Range[int, 0, MOST_CHIPS] = 0,
    repeat: str = Repeat.NEVER.value,
) -> None:
    await ctx.act(organising.start, Terms(hands, hours, prize, Repeat(repeat)))


@managers_handlers.command("stop", N_("Call off this channel's tournament, and end its repeats"))
async def ask_stop(ctx: Context) -> None:
    table, mode = await ctx.run(organising.find_to_stop, ctx.caller)
    yes = presses.ConfirmStop(True, table.number, confirmations.roles_checksum(ctx.interaction))
    question = tournaments.ask_stop(ctx.tr, mode)
    await confirmations.ask(ctx, question, yes, NP_("button", "Call it off"))


@managers_handlers.button(presses.ConfirmStop)
async def stop(ctx: Context, press: presses.ConfirmStop) -> None:
    caller = ctx.caller
    await ctx.run(organising.check_running, caller, press.tournament)
    if await confirmations.is_confirmed(ctx, press):
        confirmations.check_roles(ctx, press.roles)
        await ctx.run_in_thread(lambda s: organising.stop(s, caller, press.tournament))
        await ctx.replace(ctx.tr(tournaments.STOPPED))


@handlers.command("tournament", N_("Play your hands in this channel's tournament, in private"))
async def enter(ctx: Context) -> None:
    await ctx.act(entrants.enter)


@handlers.button(presses.EnterTournament)
async def enter_by_button(ctx: Context, _: presses.EnterTournament) -> None:
    await ctx.act(entrants.enter)


@handlers.button(presses.TournamentBet)
async def bet(ctx: Context, press: presses.TournamentBet) -> None:
    await ctx.act(entrants.bet, BetRequest(ALL if press.chips is None else press.chips), press.hand)


@handlers.button(presses.OtherTournamentBet)
async def open_bet_form(ctx: Context, press: presses.OtherTournamentBet) -> None:
    budget = partial(entrants.budget, hand=press.hand)
    form = partial(presses.TournamentBetForm, press.hand)
    await bet_form.show_for_budget(ctx, budget, form, "Other bet")


@handlers.button(presses.TournamentBetForm)
async def submit_bet(ctx: Context, press: presses.TournamentBetForm) -> None:
    await ctx.act(bet_form.submitted(ctx, press.season, partial(entrants.bet, hand=press.hand)))
