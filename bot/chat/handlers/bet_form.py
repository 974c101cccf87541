"""The form in which a bet is typed."""

from collections.abc import Callable
from typing import Any

import discord

from bot.casino import Session, blackjack_command
from bot.casino.admin import managing
from bot.casino.bets import BetRequest, Budget
from bot.casino.players import Caller
from bot.casino.refusals import OldSeasonBet
from bot.casino.table.model import Table
from bot.chat.handlers.context import Context, TableAction
from bot.chat.transport import custom_ids
from bot.chat.transport.reply import Declined
from bot.language.bets import LONGEST_BET, read_bet, share_words
from bot.render.presses import Press
from bot.render.replies import short_replies

LONGEST_DESCRIPTION = 100


async def show(
    ctx: Context,
    check: Callable[[Session, Caller], object],
    press_for_season: Callable[[int], Press],
    label: str = "Change bet",
) -> None:
    """Opens the form, unless the action `check` refuses. `label` is that of the pressed button."""

    def budget_at_table(s: Session, caller: Caller) -> Budget:
        check(s, caller)
        return blackjack_command.budget(s, caller)

    await show_for_budget(ctx, budget_at_table, press_for_season, label)


async def show_for_budget(
    ctx: Context,
    find_budget: Callable[[Session, Caller], Budget],
    press_for_season: Callable[[int], Press],
    label: str,
) -> None:
    """Like `show`, for a bet that `/blackjack` doesn't place."""

    def prepare(s: Session) -> tuple[Budget, int]:
        return find_budget(s, ctx.caller), managing.season(s, ctx.caller.guild)

    (budget, season), tr = await ctx.run(prepare), ctx.tr
    if not ctx.claim():
        raise Declined(tr(short_replies.TOO_SLOW))
    custom_id = custom_ids.encode(press_for_season(season))
    form = discord.ui.Modal(title=tr.button(label), custom_id=custom_id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet",
        placeholder=tr("50, 1k, {half} or {all}", **share_words(tr)),
        max_length=LONGEST_BET,
    )
    limits = short_replies.bet_range(tr, budget)[:LONGEST_DESCRIPTION]
    form.add_item(discord.ui.Label(text=tr("Your bet"), description=limits, component=box))
    form.stop()
    await ctx.interaction.response.send_modal(form)


def submitted(
    ctx: Context, season: int, place: Callable[[Session, Caller, BetRequest], Table]
) -> TableAction:
    """Returns an action that places the typed bet, unless the form is from an earlier season."""
    form: Any = ctx.interaction.data
    request = BetRequest(read_bet(str(form["components"][0]["component"]["value"]), ctx.tr))

    def action(s: Session, caller: Caller) -> Table:
        if season != managing.season(s, caller.guild):
            raise OldSeasonBet
        return place(s, caller, request)

    return action
