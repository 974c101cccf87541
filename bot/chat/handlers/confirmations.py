"""The deeds that ask first: `/forget`, `/break` and `/casino reset`.

A confirmation's buttons are still there if its answer was lost. So each of them first checks
whether the deed has been done.
"""

import zlib

import discord

from bot.casino.admin import forgetting, managing
from bot.casino.play import breaks
from bot.casino.refusals import Expired
from bot.chat.boards.dispatch import Dispatch
from bot.chat.transport.announcements import Announcer
from bot.chat.transport.messages import Buttons, Press
from bot.chat.transport.reply import Declined, Reply
from bot.language import NP_
from bot.render.page import Button, Style
from bot.render.replies import answers
from bot.render.replies.standings import season_page
from bot.store import Database

CONFIRM_SECONDS = 300


async def ask_forget(reply: Reply, dispatch: Dispatch) -> None:
    guild, _, player = reply.visit
    await dispatch.run(forgetting.check_free, guild, player.id)
    stamp = await dispatch.run(forgetting.account_stamp, guild, player.id)
    buttons = _buttons(reply, "forget", NP_("button", "Delete my data"), "keep")
    await reply.say(reply.tr(answers.FORGET), view=Buttons(buttons, stamp))


async def answer_forget(reply: Reply, dispatch: Dispatch, press: Press, database: Database) -> None:
    guild, _, player = reply.visit
    await dispatch.run(forgetting.check_account, guild, player.id, press.number)
    if await _confirmed(reply, press.action == "forget"):
        dispatch.publish(*await dispatch.run_in_thread(forgetting.forget, guild, player.id))
        try:
            await reply.replace(reply.tr(answers.FORGOTTEN))
        finally:
            await database.empty_log()


async def ask_break(reply: Reply, dispatch: Dispatch, days: int) -> None:
    stamp = await dispatch.run(breaks.stamp, reply.visit.guild, reply.visit.player.id)
    buttons = _buttons(reply, "break", NP_("button", "Start my break"), "no_break")
    await reply.say(answers.ask_break(reply.tr, days), view=Buttons(buttons, stamp, days))


async def answer_break(reply: Reply, dispatch: Dispatch, press: Press) -> None:
    guild, _, player = reply.visit
    await dispatch.run(breaks.check_not_begun, guild, player.id, press.number)
    if await _confirmed(reply, press.action == "break"):
        until, tables = await dispatch.run(breaks.begin, guild, player.id, press.step)
        dispatch.publish(*tables)
        await reply.replace(answers.break_begun(reply.tr, until))


async def ask_reset(reply: Reply, dispatch: Dispatch) -> None:
    season = await dispatch.run(managing.season, reply.visit.guild)
    buttons = _buttons(reply, "reset", NP_("button", "Start a new season"), "cancel")
    roles = _roles_fingerprint(reply.interaction)
    await reply.say(reply.tr(answers.RESET), view=Buttons(buttons, season, roles))


async def answer_reset(
    reply: Reply, dispatch: Dispatch, press: Press, announcer: Announcer
) -> None:
    await dispatch.run(managing.check_season, reply.visit.guild, press.number)
    if await _confirmed(reply, press.action == "reset"):
        if not (
            reply.interaction.permissions.manage_guild
            or press.step == _roles_fingerprint(reply.interaction)
        ):
            raise Declined(reply.tr(answers.ROLES_CHANGED))
        ended, called_off = await dispatch.run_in_thread(managing.reset, reply.visit, press.number)
        dispatch.publish(*called_off)
        try:
            await reply.replace(reply.tr(answers.NEW_SEASON))
        finally:
            await announcer.announce(reply, season_page(reply.public_tr, ended, reply.visit.player))


def _buttons(reply: Reply, yes: str, label: str, no: str) -> list[Button]:
    return [
        Button(yes, reply.tr.context("button", label), Style.DANGER),
        Button(no, reply.tr.context("button", "Cancel")),
    ]


def _roles_fingerprint(interaction: discord.Interaction) -> int:
    """Discord checks who may use a command, but not who may press its buttons.

    Admins can open `/casino` to any role, so all that can be known is whether roles have changed.
    """
    roles = sorted(role.id for role in getattr(interaction.user, "roles", ()))
    return zlib.crc32(f"{interaction.permissions.manage_guild} {roles}".encode()) % 10**9


async def _confirmed(reply: Reply, yes: bool) -> bool:
    if not yes:
        await reply.replace(reply.tr(answers.CANCELLED))
        return False
    pressed, asked = reply.interaction, reply.interaction.message
    if asked is None or (pressed.created_at - asked.created_at).total_seconds() > CONFIRM_SECONDS:
        raise Expired
    return True
