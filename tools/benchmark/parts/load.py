"""TABLES of one to three seats each press once in EVERY seconds, for LAPS; then the floor does.

Others chat meanwhile. Only the bot is told of that, and of its own messages, as it has the intent.
"""

from dataclasses import dataclass

from tests.support.loopback import FLOOR
from tools.benchmark import traffic
from tools.benchmark.answers import animated_share, picture_share
from tools.benchmark.pacing import flat_out, stagger
from tools.benchmark.parties import FloorParty, mixed_parties
from tools.benchmark.report import Row, mib
from tools.benchmark.stage import stage, start
from tools.benchmark.traffic import Traffic


@dataclass
class Load:
    bot: Traffic
    floor: Traffic

    def rows(self):
        bot, floor, answers = self.bot, self.floor, self.bot.answers
        mix = (
            f"{sum(a.move for a in answers):,} on cards, "
            f"{sum(a.settled for a in answers):,} results, "
            f"{sum(a.refused for a in answers):,} refused, "
            f"{bot.deferred:,} deferred; {bot.sat_out:,} more sat out for the dealer's turn"
        )
        return [
            Row(f"{bot.size}: unanswered or late", f"{bot.late:,} of {len(answers):,} ({mix})"),
            Row("… time to answer", bot.latencies),
            Row("… peak memory", mib(bot.peak_rss)),
            Row("… boards with a picture", f"{picture_share(answers):.1%}"),
            Row("… rounds that showed the dealer's turn", f"{animated_share(answers):.0%}"),
            Row("… CPU", bot.cpu),
            Row("… the driver behind its schedule", bot.lag),
            Row(
                "… the floor under the same load",
                f"{floor.late:,} late, {floor.held_back:,} held back; {floor.latencies}; "
                f"{mib(floor.peak_rss)}; {floor.cpu}",
            ),
        ]


async def measure(folder, *, tables=1000, every=5.0, laps=6):
    async with stage(folder / "bot", servers=tables) as bot:
        parties = mixed_parties(bot.discord, tables)
        await start(bot)
        await stagger(parties, *traffic.HEAD_START)
        of_bot = await traffic.play(bot, parties, every, laps)
    async with stage(folder / "floor", FLOOR, servers=tables) as floor:
        parties = [FloorParty(floor.discord.add_guild()) for _ in range(tables)]
        await start(floor)
        await flat_out(parties, FloorParty.press)
        # Its clicks are all alike, so half as long tells as much.
        of_floor = await traffic.play(floor, parties, every, max(1, laps // 2))
    return Load(of_bot, of_floor)
