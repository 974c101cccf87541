"""Under Discord's limits, nobody moves: at TABLES dealt together, and at RESTARTED after a kill.

Each table has played a round before, so it has an old result to tidy after the dealer's turn.
"""

import asyncio
from dataclasses import dataclass
from time import perf_counter

from tools.benchmark.aftermath import Aftermath, examine, wait_until_quiet
from tools.benchmark.pacing import flat_out, play_out, play_until
from tools.benchmark.parties import Party, new_players
from tools.benchmark.report import progress
from tools.benchmark.stage import no_collections, stage, start
from tools.benchmark.turns import turn_in

SHORT_TURN, USUAL_TURN = 10, 30
SEATS = 2
DEALS_A_SECOND = 150
# A table that is waiting for its board gives up after 15 minutes.
PATIENCE = 16 * 60


@dataclass
class Idle:
    crowd: Aftermath
    restart: Aftermath

    def rows(self):
        return self.crowd.rows() + self.restart.rows()


async def measure(folder, *, tables=300, restarted=1000):
    return Idle(
        await crowd(folder / "crowd", tables, SHORT_TURN),
        await restart(folder / "restart", restarted, USUAL_TURN),
    )


async def crowd(folder, tables, turn_seconds):
    async with stage(folder, servers=tables, keep_all=True) as bot:
        parties = await _open_lobbies(bot, tables, turn_seconds)
        if any(party.in_play for party in parties):
            raise AssertionError("A lobby ran out before all were open: the machine is too busy")
        with no_collections():
            bot.discord.realistic, began = True, perf_counter()
            deals = (_deal(party, after=n / DEALS_A_SECOND) for n, party in enumerate(parties))
            await asyncio.gather(*deals)
            await _run_out(bot.discord, parties)
        return examine(bot, parties, turn_seconds, began, restarted=False)


async def restart(folder, tables, turn_seconds):
    async with stage(folder, servers=tables, keep_all=True) as bot:
        parties = await _open_lobbies(bot, tables, turn_seconds)
        dealing_from = perf_counter()
        await play_until(parties, lambda party: party.in_play)
        await bot.kill()
        if _seconds_since_first_deal(bot.discord, dealing_from) >= turn_seconds:
            raise AssertionError("A turn ran out before the kill: the machine is too busy")
        with no_collections():
            bot.discord.realistic, began = True, perf_counter()
            await bot.start().ready()
            await _run_out(bot.discord, parties)
        return examine(bot, parties, turn_seconds, began, restarted=True)


async def _open_lobbies(bot, tables, turn_seconds):
    async def set_turn(party):
        manager = party.channel.guild.add_player("Manager", admin=True)
        await manager.slash(offices[party], "casino settings", turn_seconds=turn_seconds)

    guilds = [bot.discord.add_guild() for _ in range(tables)]
    parties = [Party(guild, new_players(guild, SEATS)) for guild in guilds]
    # Elsewhere, so that the answer is not taken for something left over at the table.
    offices = {party: party.channel.guild.add_channel() for party in parties}
    await start(bot)
    await flat_out(parties, set_turn)
    await play_out(parties)
    # One player comes back. The cards are dealt when the other does.
    await flat_out(parties, Party.press)
    return parties


async def _deal(party, after):
    """Again, if the round is over at the deal."""
    await asyncio.sleep(after)
    while not party.in_play:
        await party.press()


def _seconds_since_first_deal(discord, since):
    dealt = (call for call in discord.calls if call.at > since and call.channel and turn_in(call))
    return perf_counter() - next(dealt).at


async def _run_out(discord, parties):
    progress(f"  {len(parties):,} tables are in play")
    async with asyncio.timeout(PATIENCE):
        for party in parties:
            await party.channel.until(lambda p=party: p.at_result, None)
        await wait_until_quiet(discord, parties)
