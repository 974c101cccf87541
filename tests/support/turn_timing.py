"""Timing a turn, in real seconds or on the clock that a test moves."""

import asyncio
import re
import time

LOBBY = 20
TURN = 30
SHORT_TURN = 10
MINUTE = 60
EDITS = ("edit", "edit_response")

# Before a clock acts, the bot may take a real second to make sure of the gateway.
REACTION = 1.2


def countdown(board):
    return int(re.search(r"<t:(\d+):R>", board.text)[1])


def pings(loopback):
    return [call for call in loopback.calls("send") if "<@" in (call.body.get("content") or "")]


async def deal_short_turns(loopback, *hands, **cards):
    """Gives a time just before the first turn was shown."""
    office = loopback.guild.add_channel()  # the change is said in public there
    await loopback.alice.slash(office, "casino settings", turn_seconds=SHORT_TURN)
    await loopback.lobby(*hands, **cards)
    pressed = time.time()
    await loopback.click(loopback.alice, "Deal")
    await loopback.up_to_date()
    return pressed


async def expect_short_turn(loopback, since):
    """The player to act is timed out a turn after `since`, and no sooner. Gives the time."""
    moves = loopback.moves
    while loopback.moves == moves:
        assert time.time() - since < 2 * SHORT_TURN, "the turn doesn't end"
        await asyncio.sleep(0.1)
    ended = time.time()
    assert ended - since >= SHORT_TURN, f"timed out after {ended - since:.1f} s"
    return ended


async def let_pass(loopback, seconds, steps=10):
    """In steps, so that a timer which another one starts runs too. Then the bot may react."""
    for _ in range(steps):
        await loopback.round_trip()
        loopback.bot.skip(seconds / steps)
    await asyncio.sleep(REACTION)


async def skip_until(loopback, predicate, within):
    """Move the clock on by at most `within` seconds, and wait for the predicate."""
    for _ in range(10):
        await loopback.round_trip()
        if predicate():
            return
        loopback.bot.skip(within / 10)
    await loopback.until(predicate)
