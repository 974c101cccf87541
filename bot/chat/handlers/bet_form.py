"""The form in which a bet is typed."""

from typing import Any

import discord

from bot.casino.accounts import chips
from bot.casino.admin import managing
from bot.casino.bets import Wanted
from bot.casino.refusals import OldSeasonBet
from bot.chat.boards.dispatch import Dispatch
from bot.chat.transport.messages import Press
from bot.chat.transport.reply import Declined, Reply
from bot.language.bets import LONGEST_BET, read_bet, share_words
from bot.render.replies import answers

LONGEST_DESCRIPTION = 100


async def show(reply: Reply, dispatch: Dispatch, press: Press, label: str = "Change bet") -> None:
    """`label` is the button's. What is typed comes as a press whose action ends in "_form"."""
    budget, tr = await dispatch.run(chips.budget, reply.visit), reply.tr
    season = await dispatch.run(managing.season, reply.visit.guild)
    if not reply.claim():
        raise Declined(tr(answers.TOO_SLOW))
    answer = Press(f"{press.action}_form", press.number, season, press.text)
    form = discord.ui.Modal(title=tr.button(label), custom_id=answer.custom_id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet",
        placeholder=tr("50, 1k, {half} or {all}", **share_words(tr)),
        max_length=LONGEST_BET,
    )
    limits = answers.bet_range(tr, budget)[:LONGEST_DESCRIPTION]
    form.add_item(discord.ui.Label(text=tr("Your bet"), description=limits, component=box))
    form.stop()
    await reply.interaction.response.send_modal(form)


async def typed(reply: Reply, dispatch: Dispatch, press: Press) -> Wanted:
    if press.step != await dispatch.run(managing.season, reply.visit.guild):
        raise OldSeasonBet
    form: Any = reply.interaction.data
    return read_bet(str(form["components"][0]["component"]["value"]), reply.tr)
