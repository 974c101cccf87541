"""Every button and form. Each is known by its id alone, so all of them outlive a restart."""

from typing import Any

import discord

from bot.casino import chips, forgetting, managing, playing, seating
from bot.casino.bets import LONGEST_BET
from bot.casino.refusals import Expired
from bot.chat.messages import Press
from bot.chat.reply import Declined, Interaction, answering
from bot.game import Move
from bot.render import notes
from bot.render.coaching import hint_page

CONFIRM_SECONDS = 300


async def pressed(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        act = reply.bot.tables.act
        match reply.press:
            case Press(action, number, step) if action in list(Move):
                await act(reply, playing.press, Move(action), playing.Seen(number, step))
            case Press("join" | "again" as action, number):
                reply.require_permissions()
                await act(reply, seating.join, after=number if action == "again" else number - 1)
            case Press("bet" | "rebet" as action, number):
                reply.require_permissions()
                room = await reply.run(chips.room_to_bet, reply.visit)
                if not reply.claim():
                    raise Declined(notes.TOO_SLOW)
                await interaction.response.send_modal(
                    _bet_form(Press(f"{action}_form", number), room)
                )
            case Press("bet_form" | "rebet_form" as action, number):
                reply.require_permissions()
                after = number if action == "rebet_form" else number - 1
                await act(reply, seating.join, after, _typed(interaction))
            case Press("deal", number):
                await act(reply, seating.deal, number)
            case Press("leave", number):
                await act(reply, seating.leave_lobby, number)
            case Press("hint", number, step):
                asked = await reply.run(playing.ask_hint, reply.visit, playing.Seen(number, step))
                await reply.say(hint_page(await reply.bot.coach.advise(*asked)))
            case Press("forget"):
                _require_recent(interaction)
                guild, _, player = reply.visit
                reply.bot.tables.publish(*await reply.run(forgetting.forget, guild, player.id))
                await reply.settle(notes.FORGOTTEN)
                await reply.bot.casino.database.empty_log()
            case Press("reset", season):
                _require_recent(interaction)
                reply.bot.tables.publish(
                    *await reply.run(managing.reset, reply.visit.guild, season)
                )
                await reply.settle(notes.NEW_SEASON)
            case Press("cancel"):
                await reply.settle(notes.CANCELLED)
            case _:
                raise Declined(notes.UNKNOWN)


def _require_recent(interaction: Interaction) -> None:
    asked = interaction.message
    if (
        asked is None
        or (interaction.created_at - asked.created_at).total_seconds() > CONFIRM_SECONDS
    ):
        raise Expired


def _bet_form(press: Press, room: chips.Room) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Change bet", custom_id=press.custom_id)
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
