"""A loopback Discord, REST and gateway, for an unmodified bot running as its own process.

    async with LoopbackDiscord() as discord:
        guild = discord.add_guild()
        table, alice = guild.add_channel(), guild.add_player("Alice")
        async with BotProcess(discord, tmp_path) as bot:
            board = (await alice.slash(table, "blackjack", bet="50")).message
            discord.faults.add(Drop(after=True), route="callback")
            await alice.click(board, "Deal")
            await table.until(lambda: "to act" in table.last.text)
        assert not discord.violations

It follows Discord's documentation, and has not been compared with the real thing.
"""

from .faults import Delay, Drop, Fail, Hang, Page, RateLimit
from .interactions import Interaction, Response, Unanswered
from .launcher import FLOOR, BotProcess
from .messages import Message
from .players import Player
from .server import LoopbackDiscord
from .world import Channel, Guild, Thread

__all__ = [
    "FLOOR",
    "BotProcess",
    "Channel",
    "Delay",
    "Drop",
    "Fail",
    "Guild",
    "Hang",
    "Interaction",
    "LoopbackDiscord",
    "Message",
    "Page",
    "Player",
    "RateLimit",
    "Response",
    "Thread",
    "Unanswered",
]
