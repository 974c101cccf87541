"""Every button and form. Each is known by its id alone, so all of them outlive a restart."""

from functools import partial
from typing import Any

import discord

from bot.casino import chips, forgetting, leaving, managing, playing, seating, solo
from bot.casino.bets import LONGEST_BET
from bot.casino.refusals import Expired
from bot.casino.table import Seen
from bot.chat import advice, permissions
from bot.chat.coach import Coach
from bot.chat.dispatch import Dispatch
from bot.chat.limiter import Limiter
from bot.chat.messages import Press
from bot.chat.reply import Declined, Reply, answering
from bot.game import Move
from bot.render import asides, notes
from bot.store import Database

CONFIRM_SECONDS = 300
_IN_A_ROUND = {"join", "stay", "bet", "bet_form"}
_ON_A_RESULT = {"again", "stay_again", "rebet", "rebet_form"}
_TAKE_A_BET = {*_IN_A_ROUND, *_ON_A_RESULT, "solo", "solo_again", "solo_bet", "solo_bet_form"}


class ButtonHandler:
    def __init__(
        self, dispatch: Dispatch, coach: Coach, limiter: Limiter, database: Database
    ) -> None:
        self._dispatch, self._coach = dispatch, coach
        self._limiter, self._database = limiter, database

    async def pressed(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            dispatch = self._dispatch
            if reply.press and reply.press.action in _TAKE_A_BET:
                await permissions.require(reply, self._limiter)
            match reply.press:
                case Press(action, number, step) if action in list(Move):
                    await self._move(reply, Move(action), Seen(number, step))
                case Press("hint", number, step):
                    await advice.hint(reply, dispatch, self._coach, Seen(number, step))
                case Press("help"):
                    await advice.show_help(reply, dispatch)
                case Press("review", number):
                    await advice.review(reply, dispatch, self._coach, number)
                case Press("join" | "again") as press:
                    await dispatch.act(reply, seating.join, _after(press))
                case Press("stay" | "stay_again") as press:
                    await dispatch.act(reply, seating.join, _after(press), keep=True)
                case Press("bet" | "rebet") as press:
                    dispatch.publish(await dispatch.ask(reply, seating.open_form, _after(press)))
                    await self._open_bet_form(reply, press)
                case Press("bet_form" | "rebet_form") as press:
                    await dispatch.act(reply, seating.join, _after(press), _typed(interaction))
                case Press("deal", number):
                    shown_for = dispatch.shown_for(reply.visit.channel)
                    await dispatch.act(reply, seating.deal, number, shown_for)
                case Press("leave", number):
                    await dispatch.act(reply, leaving.leave_lobby, number)
                case Press("quit"):
                    await dispatch.act(reply, leaving.leave_next_rounds)
                case Press("solo"):
                    await dispatch.act(reply, solo.from_the_line)
                case Press("solo_again", number):
                    await dispatch.act_in_place(reply, partial(solo.again, number=number))
                case Press("solo_bet", number) as press:
                    await dispatch.ask(reply, solo.check_result, number)
                    await self._open_bet_form(reply, press)
                case Press("solo_bet_form", number):
                    again = partial(solo.again, number=number, bet=_typed(interaction))
                    await dispatch.act_in_place(reply, again)
                case Press("forget" | "keep" as action, stamp):
                    await self._answer_forget(reply, stamp, confirmed=action == "forget")
                case Press("cancel", 0):  # of a `/forget`, from before "keep" existed
                    await reply.replace(notes.CANCELLED)
                case Press("reset" | "cancel" as action, season):
                    await self._answer_reset(reply, season, confirmed=action == "reset")
                case _:
                    raise Declined(notes.UNKNOWN)

    async def _move(self, reply: Reply, move: Move, seen: Seen) -> None:
        if not reply.pressed_in_private:
            await self._dispatch.act(reply, playing.play, move, seen, early=True)
            return
        change = await self._dispatch.ask(reply, playing.play, move, seen, early=True)
        self._dispatch.publish(change)
        await reply.replace(asides.move_taken(change.table, reply.visit.player.id, move))

    async def _open_bet_form(self, reply: Reply, press: Press) -> None:
        budget = await self._dispatch.run(chips.budget, reply.visit)
        if not reply.claim():
            raise Declined(notes.TOO_SLOW)
        form = discord.ui.Modal(
            title="Change bet", custom_id=Press(f"{press.action}_form", press.number).custom_id
        )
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


def _after(press: Press) -> int:
    """The last round that a request for a seat is not for."""
    return press.number if press.action in _ON_A_RESULT else press.number - 1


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
