"""Every button and form. Each is known by its id alone, so all of them outlive a restart."""

from typing import Any

import discord

from bot.casino import chips, forgetting, managing, playing, seating
from bot.casino.bets import LONGEST_BET
from bot.casino.flow import Change
from bot.casino.refusals import Expired
from bot.chat import permissions
from bot.chat.messages import Buttons, Press
from bot.chat.reply import Declined, Interaction, Reply, answering
from bot.coach import advise
from bot.game import Move
from bot.render import notes
from bot.render.coaching import hint_page
from bot.render.page import Button, Style

CONFIRM_SECONDS = 300


async def pressed(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        act = reply.bot.tables.act
        match reply.press:
            case Press(action, number, step) if action in list(Move):
                await act(reply, playing.press, Move(action), playing.Seen(number, step))
            case Press("join", number):
                require_permissions(reply)
                await act(reply, seating.join, after=number - 1)
            case Press("again", number):
                require_permissions(reply)
                await act(reply, seating.join, after=number)
            case Press("bet", number):
                require_permissions(reply)
                form = _bet_form(number, await reply.run(chips.room_to_bet, reply.visit))
                if not reply.claim():
                    raise Declined(notes.TOO_SLOW)
                await interaction.response.send_modal(form)
            case Press("bet_typed"):
                require_permissions(reply)
                await act(reply, seating.sit, _typed(interaction))
            case Press("deal", number):
                await act(reply, seating.deal, number)
            case Press("leave", number):
                await act(reply, seating.leave_lobby, number)
            case Press("hint"):
                await hint(reply)
            case Press("forget"):
                _require_recent(interaction)
                await reply.run(forgetting.forget, reply.visit.guild, interaction.user.id)
                await reply.settle(notes.FORGOTTEN)
            case Press("reset", season):
                _require_recent(interaction)
                for table in await reply.run(managing.reset, reply.visit.guild, season):
                    reply.bot.tables.publish(Change((table,)))
                await reply.settle(notes.NEW_SEASON)
            case Press("cancel"):
                await reply.settle(notes.CANCELLED)
            case _:
                raise Declined(notes.UNKNOWN)


async def hint(reply: Reply) -> None:
    decision, can_pay = await reply.run(playing.ask_hint, reply.visit)
    await reply.say(hint_page(await reply.bot.coach.think(lambda: advise(decision, can_pay))))


async def confirm(reply: Reply, question: str, action: str, label: str, number: int = 0) -> None:
    buttons = [Button(action, label, Style.DANGER), Button("cancel", "Cancel")]
    await reply.say(question, view=Buttons(buttons, number))


def require_permissions(reply: Reply) -> None:
    guild = reply.visit.guild
    if lacking := permissions.missing(reply.interaction):
        member = reply.bot.get_guild(guild) is not None
        invite = None if member else permissions.invite_url(reply.interaction.application_id)
        raise Declined(notes.missing_permissions(lacking, invite))


def _require_recent(interaction: Interaction) -> None:
    asked = interaction.message
    if (
        asked is None
        or (interaction.created_at - asked.created_at).total_seconds() > CONFIRM_SECONDS
    ):
        raise Expired


def _bet_form(number: int, room: chips.Room) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Change bet", custom_id=Press("bet_typed", number).custom_id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="bet", placeholder="50, 1k, half or all", max_length=LONGEST_BET
    )
    form.add_item(
        discord.ui.Label(text="Your bet", description=notes.bet_room(room), component=box)
    )
    form.stop()
    return form


def _typed(interaction: Interaction) -> str:
    form: Any = interaction.data
    return str(form["components"][0]["component"]["value"])
