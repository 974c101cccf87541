"""A simulated Discord server with the bot, three friends, and their first round dealt."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import discord
import simcord

from bot.casino import Casino, Clock
from bot.casino.admin import managing
from bot.casino.players import Caller, Player
from bot.casino.session import secret_seed
from bot.chat import BlackjackBot
from bot.store import Database

# The timers are long, because the person who plays is new to the page.
TURN_SECONDS = 300
READING_SECONDS = 1
"""How long Alice looks at the lobby before she deals. A quicker press would be ignored."""
# Chance could end the first round before anyone has seen it. This seed gives Alice a pair to
# split and Bob a hand to double. Every later round is random.
FIRST_SEED = (1_860_070).to_bytes(32, "big")
BETS = {"Alice": 50, "Bob": 100, "Carol": 25}
TOPIC = "Type /help for the rules, or /match after a round to take on your self-playing friends."


class Server(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    friends: list[simcord.MemberActor]
    bot: BlackjackBot


@asynccontextmanager
async def open_server(path: Path) -> AsyncIterator[Server]:
    async def sleep(seconds: float) -> None:
        # Declare the sleep to SimCord, which would otherwise take it for work to wait for.
        await env.external_wait(asyncio.sleep(seconds), reason="an alarm")

    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database.open(path))
        clock = Clock(lambda: env.now().timestamp(), sleep)
        casino = Casino(database, clock, _seeds())
        bot = BlackjackBot(casino)
        stack.push_async_callback(bot.stop_work)
        env = simcord.Env(bot, shard_count=1, settle_timeout=60)
        env.backend.bot_user.name = "Blackjack"
        env.backend.advance_clock(seconds_behind(env) - READING_SECONDS)
        await env.start()
        stack.push_async_callback(env.shutdown)
        server = await _gather_friends(env, bot)
        await _deal(server)
        yield server


def seconds_behind(env: simcord.Env, skipped: float = 0) -> float:
    """Returns how far SimCord's clock is behind real time, plus any seconds that were skipped.

    That clock starts on a fixed day, and moves only when it is told to.
    """
    return max(0, time.time() + skipped - env.now().timestamp())


def _seeds() -> Callable[[], bytes]:
    unused = [FIRST_SEED]
    return lambda: unused.pop() if unused else secret_seed()


async def _gather_friends(env: simcord.Env, bot: BlackjackBot) -> Server:
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("blackjack", topic=TOPIC)
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    friends = [
        guild.add_member(env.create_user(name), roles=[manager] if name == "Alice" else [])
        for name in BETS
    ]
    await env.settle()
    alice = Caller(guild.id, channel.id, Player(friends[0].id, "Alice", "Alice"))
    await bot.casino.run(managing.configure, alice, {"turn_seconds": TURN_SECONDS})
    return Server(env, channel, friends, bot)


async def _deal(server: Server) -> None:
    for friend, bet in zip(server.friends, BETS.values(), strict=True):
        await friend.slash(server.channel, "blackjack", bet=str(bet))
    await server.env.advance_time(READING_SECONDS)
    await server.friends[0].click(server.channel.history()[-1], label="Deal")
