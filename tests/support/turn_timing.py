"""Timing a turn, in real seconds or on the clock that a test moves."""

import asyncio
import re
import time

from bot.casino.table.dealers_turn import SECONDS_A_FRAME

LOBBY = 20
TURN = 30
SHORT_TURN = 10
MINUTE = 60
EDITS = ("edit", "edit_response")
SLOW_DEALER = {"dealer": "2 3", "draws": "4 8", "reveal": True}
"""The dealer reaches 17 in three frames."""

# Before a clock acts, the bot may take a real second to make sure of the gateway.
REACTION = 1.2


def countdown(board):
    return int(re.search(r"<t:(\d+):R>", board.text)[1])


def face_up(board):
    """How many of the dealer's cards it shows."""
    return len(re.findall(r"`[^`?]+`", re.search(r"(?m)^\*\*Dealer\*\* `.*", board.text)[0]))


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


async def next_frame(loopback, seconds=SECONDS_A_FRAME, board=None):
    """Move the clock on, and wait for the next frame of the dealer's turn, or for the result."""
    board = board or loopback.board
    version = board.version
    await loopback.round_trip()
    loopback.bot.skip(seconds)
    await loopback.until(lambda: board.version > version)
    await loopback.round_trip()


async def skip_to_the_end(loopback):
    """Let the clock run fast until the bot has no more to do for any board."""

    def is_done():
        loopback.bot.skip(SECONDS_A_FRAME / 20)
        return not list(loopback.bot.client.boards)

    await loopback.until(is_done)


async def skip_until(loopback, predicate, within):
    """Move the clock on by at most `within` seconds, and wait for the predicate."""
    for _ in range(10):
        await loopback.round_trip()
        if predicate():
            return
        loopback.bot.skip(within / 10)
    await loopback.until(predicate)
