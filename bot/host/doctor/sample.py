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
from bot.host.doctor.report import Finding, fault, ok
from bot.language import ENGLISH
from bot.render import picture
from bot.render.board.from_table import view_of

T = TypeVar("T")

ATTACH_FILES = "Attach Files"
_HOW_TO_FIND_ID = (
    "With Developer Mode on in Discord's settings, right-click a channel to copy its id."
)
HOW_TO_ALLOW = "Allow that under Edit Channel, Permissions."


def lacking(has: discord.Permissions, channel: object) -> list[str]:
    """Returns the names of the permissions that play with pictures needs, and the bot lacks."""
    needed_for_text = permissions.missing(has, channel)
    return needed_for_text if has.attach_files else [*needed_for_text, ATTACH_FILES]


async def try_channel(client: discord.Client, channel_id: int) -> Finding:
    try:
        channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
            return fault(f"that is no text channel, thread or voice chat. {_HOW_TO_FIND_ID}")
        if names := await _lacking_in(client, channel):
            return fault(f"the bot lacks {', '.join(names)} there. {HOW_TO_ALLOW}")
    except discord.HTTPException as error:
        if error.code == failures.NO_ACCESS:
            advice = "Allow it View Channel there, or mention it if that is a private thread."
            return fault(f"the bot can't see it. {advice}")
        if error.code in (*failures.CHANNEL_GONE, *failures.INVALID_BODY):
            return fault(f"Discord knows no channel {channel_id}. {_HOW_TO_FIND_ID}")
        raise
    try:
        return await _post_edit_and_delete(channel)
    except discord.HTTPException as error:
        if failures.is_transient(error):
            raise
        needed = ", ".join(lacking(discord.Permissions.none(), channel))
        return fault(f"Discord refused the sample board ({error.text}). The bot needs {needed}.")


async def _lacking_in(
    client: discord.Client, channel: discord.TextChannel | discord.VoiceChannel | discord.Thread
) -> list[str]:
    if isinstance(channel, discord.Thread) or client.user is None:
        # A thread's permissions can't be worked out without the gateway. Posting will test them.
        return []
    guild = await client.fetch_guild(channel.guild.id)
    with_roles = await guild.fetch_channel(channel.id)
    return lacking(with_roles.permissions_for(await guild.fetch_member(client.user.id)), channel)


async def _post_edit_and_delete(channel: discord.abc.Messageable) -> Finding:
    times = []

    async def timed(what: str, call: Awaitable[T]) -> T:
        start = time.perf_counter()
        result = await call
        times.append(f"{what} in {1000 * (time.perf_counter() - start):,.0f} ms")
        return result

    lobby, dealt = boards()
    message = await timed("posted", channel.send(**lobby.to_send()))
    try:
        await timed("edited", message.edit(**dealt.to_edit()))
    finally:
        await timed("deleted", message.delete())
    return ok(f"a sample board was {', '.join(times)}")


def boards() -> list[BoardMessage]:
    settings, bet = Settings(), Bet(Player(0, "Sample", "sample"), 100)
    shoe = Shoe.fresh(settings.rules.decks, bytes(SEED_BYTES))
    dealt = DealtRound(Round.deal(settings.rules, shoe, [bet.chips]), (DealtSeat(bet),))
    views = [
        view_of(Table(0, 0, 0, 0, 0, settings, SharedMode(), phase), (), time.time())
        for phase in (Lobby(shoe, Lineup((bet,))), Playing(dealt))
    ]
    return [board_message(ENGLISH, view, False, picture.draw(view)) for view in views]
