"""Every button and form. Each is known by its id alone, so all of them outlive a restart."""

from typing import Any

import discord

from bot.casino import chips, forgetting, managing, playing, seating
from bot.casino.bets import LONGEST_BET
from bot.casino.refusals import Expired
from bot.casino.table import Seen
from bot.chat import permissions
from bot.chat.coach import Coach
from bot.chat.dispatch import Dispatch
from bot.chat.limiter import Limiter
from bot.chat.messages import Press
from bot.chat.reply import Declined, Reply, answering
from bot.game import Move
from bot.render import notes
from bot.render.coaching import hint_page
from bot.store import Database

CONFIRM_SECONDS = 300


class ButtonHandler:
    def __init__(
        self, dispatch: Dispatch, coach: Coach, limiter: Limiter, database: Database
    ) -> None:
        self._dispatch, self._coach = dispatch, coach
        self._limiter, self._database = limiter, database

    async def pressed(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            act, ask = self._dispatch.act, self._dispatch.ask
            match reply.press:
                case Press(action, number, step) if action in list(Move):
                    await act(reply, playing.play, Move(action), Seen(number, step))
                case Press("join" | "again" as action, number):
                    await permissions.require(reply, self._limiter)
                    await act(reply, seating.join, number if action == "again" else number - 1)
                case Press("bet" | "rebet" as action, number):
                    await permissions.require(reply, self._limiter)
                    await self._open_bet_form(reply, Press(f"{action}_form", number))
                case Press("bet_form" | "rebet_form" as action, number):
                    await permissions.require(reply, self._limiter)
                    after = number if action == "rebet_form" else number - 1
                    await act(reply, seating.join, after, _typed(interaction))
                case Press("deal", number):
                    shown_for = self._dispatch.shown_for(reply.visit.channel)
                    await act(reply, seating.deal, number, shown_for)
                case Press("leave", number):
                    await act(reply, seating.leave_lobby, number)
                case Press("hint", number, step):
                    asked = await ask(reply, playing.ask_hint, Seen(number, step))
                    await reply.say(hint_page(await self._coach.advise(*asked)))
                case Press("forget" | "keep" as action, stamp):
                    await self._answer_forget(reply, stamp, confirmed=action == "forget")
                case Press("cancel", 0):  # of a `/forget`, from before "keep" existed
                    await reply.replace(notes.CANCELLED)
                case Press("reset" | "cancel" as action, season):
                    await self._answer_reset(reply, season, confirmed=action == "reset")
                case _:
                    raise Declined(notes.UNKNOWN)

    async def _open_bet_form(self, reply: Reply, press: Press) -> None:
        budget = await self._dispatch.run(chips.budget, reply.visit)
        if not reply.claim():
            raise Declined(notes.TOO_SLOW)
        form = discord.ui.Modal(title="Change bet", custom_id=press.custom_id)
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="bet", placeholder="50, 1k, half or all", max_length=LONGEST_BET
        )
        form.add_item(
            discord.ui.Label(text="Your bet", description=notes.bet_range(budget), component=box)
        )
        form.stop()
        await reply.interaction.response.send_modal(form)

    # A confirmation's buttons are still there if its answer was lost. So each of them first
    # checks whether the deed has been done.

    async def _answer_forget(self, reply: Reply, stamp: int, *, confirmed: bool) -> None:
        run, (guild, _, player) = self._dispatch.run, reply.visit
        await run(forgetting.check_account, guild, player.id, stamp)
        if not confirmed:
            await reply.replace(notes.CANCELLED)
            return
        _require_recent(reply.interaction)
        self._dispatch.publish(*await run(forgetting.forget, guild, player.id))
        try:
            await reply.replace(notes.FORGOTTEN)
        finally:
            await self._database.empty_log()

    async def _answer_reset(self, reply: Reply, season: int, *, confirmed: bool) -> None:
        run, guild = self._dispatch.run, reply.visit.guild
        await run(managing.check_season, guild, season)
        if not confirmed:
            await reply.replace(notes.CANCELLED)
            return
        _require_recent(reply.interaction)
        self._dispatch.publish(*await run(managing.reset, guild, season))
        await reply.replace(notes.NEW_SEASON)


def _require_recent(interaction: discord.Interaction) -> None:
    asked = interaction.message
    if (
        asked is None
        or (interaction.created_at - asked.created_at).total_seconds() > CONFIRM_SECONDS
    ):
        raise Expired


def _typed(interaction: discord.Interaction) -> str:
    form: Any = interaction.data
    return str(form["components"][0]["component"]["value"])
