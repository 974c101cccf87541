"""A sample board in a real channel: the calls that play depends on, and how long each takes."""

import time
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.casino.players import Player
from bot.casino.settings import Settings
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.modes import SharedMode
from bot.casino.table.phases import Lobby, Playing
from bot.casino.table.seats import Bet, DealtSeat, Lineup
from bot.chat.transport import failures, permissions
from bot.chat.transport.messages import BoardMessage, board_message
from bot.game import Round, Shoe
from bot.game.shoe import SEED_BYTES
from bot.host.doctor.report import Report
from bot.language import ENGLISH
from bot.render import picture
from bot.render.board.from_table import view_of

T = TypeVar("T")

_WHERE = "With Developer Mode on in Discord's settings, right-click a channel to copy its id."
_ALLOW = "Allow that under Edit Channel, Permissions."


def names(lacking: discord.Permissions) -> str:
    """Returns the permissions' names as Discord's settings show them."""
    named = [name.replace("read_messages", "view_channel") for name, is_set in lacking if is_set]
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in named)


async def try_channel(report: Report, client: discord.Client, channel_id: int) -> None:
    try:
        channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
            report.fault("Channel", f"that is no text channel, thread or voice chat. {_WHERE}")
        elif lacking := await _lacking(client, channel):
            report.fault("Channel", f"the bot lacks {', '.join(lacking)} there. {_ALLOW}")
        else:
            await _post_edit_and_delete(report, channel)
    except discord.HTTPException as error:
        if failures.is_transient(error):
            raise
        if error.code == failures.NO_ACCESS:
            advice = "Allow it View Channel there, or mention it if that is a private thread."
            report.fault("Channel", f"the bot can't see it. {advice}")
        elif error.code in (*failures.CHANNEL_GONE, *failures.INVALID_BODY) and error.status != 403:
            report.fault("Channel", f"Discord knows no channel {channel_id}. {_WHERE}")
        else:
            needs = f"The bot needs {names(permissions.NEEDED)} there."
            report.fault("Channel", f"Discord refused the sample board ({error.text}). {needs}")


async def _lacking(
    client: discord.Client, channel: discord.TextChannel | discord.VoiceChannel | discord.Thread
) -> list[str]:
    if isinstance(channel, discord.Thread) or client.user is None:
        # A thread's permissions can't be worked out without the gateway. Posting will test them.
        return []
    guild = await client.fetch_guild(channel.guild.id)
    with_roles = await guild.fetch_channel(channel.id)
    has = with_roles.permissions_for(await guild.fetch_member(client.user.id))
    lacking = permissions.missing(has, channel)
    if not has.attach_files:
        lacking.append("Attach Files")
    return lacking


async def _post_edit_and_delete(report: Report, channel: discord.abc.Messageable) -> None:
    times = []

    async def timed(what: str, call: Awaitable[T]) -> T:
        start = time.perf_counter()
        result = await call
        times.append(f"{what} in {1000 * (time.perf_counter() - start):,.0f} ms")
        return result

    lobby, dealt = _boards()
    message = await timed("posted", channel.send(**lobby.to_send()))
    try:
        await timed("edited", message.edit(**dealt.to_edit()))
    finally:
        await timed("deleted", message.delete())
    report.ok("Channel", f"a sample board was {', '.join(times)}")


def _boards() -> list[BoardMessage]:
    settings, bet = Settings(), Bet(Player(0, "Sample", "sample"), 100)
    shoe = Shoe.fresh(settings.rules.decks, bytes(SEED_BYTES))
    dealt = DealtRound(Round.deal(settings.rules, shoe, [bet.chips]), (DealtSeat(bet),))
    views = [
        view_of(Table(0, 0, 0, 0, 0, settings, SharedMode(), phase), (), time.time())
        for phase in (Lobby(shoe, Lineup((bet,))), Playing(dealt))
    ]
    return [board_message(ENGLISH, view, False, picture.draw(view)) for view in views]
