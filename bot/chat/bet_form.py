"""The form in which a bet is typed."""

from typing import Any

import discord

from bot.casino import chips
from bot.casino.bets import LONGEST_BET
from bot.chat.dispatch import Dispatch
from bot.chat.messages import Press
from bot.chat.reply import Declined, Reply
from bot.render import notes


async def show(reply: Reply, dispatch: Dispatch, press: Press, title: str = "Change bet") -> None:
    """What is typed comes back as a press whose action ends in "_form"."""
    budget = await dispatch.run(chips.budget, reply.visit)
    if not reply.claim():
        raise Declined(notes.TOO_SLOW)
    answer = Press(f"{press.action}_form", press.number)
    form = discord.ui.Modal(title=title, custom_id=answer.custom_id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet", placeholder="50, 1k, half or all", max_length=LONGEST_BET
    )
    form.add_item(
        discord.ui.Label(text="Your bet", description=notes.bet_range(budget), component=box)
    )
    form.stop()
    await reply.interaction.response.send_modal(form)


def typed(reply: Reply) -> str:
    form: Any = reply.interaction.data
    return str(form["components"][0]["component"]["value"])
