"""The benchmark times no press that the bot ignored, and says when it offered less than planned."""

import asyncio
import os
import signal
import sys

import pytest

from bot.chat.transport.admission import LATE_SECONDS
from tests.support.loopback import Delay
from tools.benchmark.answers import Ignored, answer_to
from tools.benchmark.pacing import by_the_clock
from tools.benchmark.parties import Party, new_players, read
from tools.benchmark.stage import stage, start

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux"),
]


@pytest.fixture
async def lobby(tmp_path):
    """The bot, and a party whose first player has just opened a table."""
    async with stage(tmp_path) as bot:
        guild = bot.discord.add_guild()
        party = Party(guild, new_players(guild, 3))
        await start(bot)
        await party.press()
        yield bot, party


async def test_a_press_that_was_made_too_soon_fails_the_run(lobby):
    _, party = lobby
    with pytest.raises(Ignored):
        await answer_to(party.players[1].tap(party.board, "Join"))


async def test_a_slow_answer_is_counted_as_deferred_once_its_board_has_come(lobby):
    bot, party = lobby
    await read(party.channel)
    os.kill(bot.pid, signal.SIGSTOP)
    pressing = asyncio.create_task(party.press())
    await asyncio.sleep(LATE_SECONDS + 0.2)
    os.kill(bot.pid, signal.SIGCONT)
    assert (await pressing).deferred
    assert party.players[1].name in party.board.text


async def test_a_press_is_held_back_if_its_board_comes_too_late_to_be_read(lobby):
    bot, party = lobby
    await read(party.channel)
    bot.discord.faults.add(Delay(0.5), route="callback")
    answers, _, held_back = await by_the_clock([party], every=0.8, laps=2)
    assert ([answer.board for answer in answers], held_back) == ([True, True], 1)
