"""Under Discord's limits, PLAYING of a tournament's ENTRANTS press once in EVERY seconds, for LAPS.

Then TRIALS moves in text, against a tournament of TIMES as many entrants. Last comes the larger
one's close, LEAD seconds after a start, while TABLES play on in another server.
"""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from time import perf_counter

from tests.support.board_checks import is_tournament_podium
from tools.benchmark import traffic
from tools.benchmark.answers import median, percentile, picture_share
from tools.benchmark.archive import count
from tools.benchmark.entrants import HANDS, Field, Seat
from tools.benchmark.pacing import Pool, in_turn, play_during, stagger
from tools.benchmark.parties import Party, new_players, turn_pictures_off
from tools.benchmark.report import Row, mib, ms, progress, ratio
from tools.benchmark.stage import stage, start
from tools.benchmark.traffic import Traffic


@dataclass
class Crowd:
    entrants: int
    play: Traffic
    rate_limited: int
    gaps: list
    """The seconds between each two edits of the standings."""

    def rows(self):
        play = self.play
        size = f"{self.entrants:,} entrants, {play.tables:,} pressing every {play.every:g} s"
        mix = f"{play.deferred:,} deferred, {play.held_back:,} held back"
        gap = f"{min(self.gaps):.2f} s, of {len(self.gaps)}" if self.gaps else "under two edits"
        return [
            Row(f"{size}: unanswered or late", f"{play.late:,} of {len(play.answers):,} ({mix})"),
            Row("… time to answer, without Discord's delay", play.latencies),
            Row("… replies of 429", f"{self.rate_limited:,}"),
            Row("… the shortest gap between edits of the standings", gap),
            Row("… boards with a picture", f"{picture_share(play.answers):.1%}"),
            Row("… peak memory; CPU", f"{mib(play.peak_rss)}; {play.cpu}"),
            Row("… the driver behind its schedule", play.lag),
        ]


@dataclass
class Close:
    entrants: int
    open_hands: int
    seconds: float
    """From the closing time until the podium was posted."""
    answers: list

    def rows(self):
        worst, usual = ms(percentile(self.answers, 100)), ms(median(self.answers))
        return [
            Row(
                f"The close for {self.entrants:,}, with {self.open_hands:,} open hands: the podium",
                f"after {ms(self.seconds)}",
            ),
            Row(
                "… another server meanwhile",
                f"worst {worst}, median {usual}, of {len(self.answers):,} presses",
            ),
        ]


@dataclass
class Tournament:
    crowd: Crowd
    moves: dict
    """The answers to moves, by the number of entrants, smaller first."""
    close: Close

    def rows(self):
        (few, small), (many, large) = self.moves.items()
        rows = self.crowd.rows()
        for name, settles in ("a move", False), ("a move that ends a hand", True):
            both = [[each for each in of if each.settled == settles] for of in (large, small)]
            if all(both):
                rows.append(ratio(f"{many:,} entrants against {few:,}: {name}", *map(median, both)))
        return rows + self.close.rows()


async def measure(
    folder,
    *,
    entrants=1000,
    playing=200,
    every=2.0,
    laps=15,
    times=10,
    trials=300,
    tables=48,
    lead=10.0,
    pause=0.01,
):
    crowd = await _crowd(folder / "crowd", entrants, playing, every, laps)
    progress("  the crowd has played")
    async with stage(folder / "small") as small, stage(folder / "large", clock_off=0) as large:
        fields = Field(small, entrants), Field(large, entrants * times)
        for field in fields:
            await field.fill()
        progress("  both fields have entered")
        moves = await _moves(fields, trials, tables, pause)
        await small.stop()
        close = await _close(fields[1], tables, lead, pause)
    return Tournament(crowd, moves, close)


async def _crowd(folder, entrants, playing, every, laps):
    async with stage(folder, keep_all=True) as bot:
        discord, field = bot.discord, Field(bot, entrants)
        await field.fill()
        discord.calls.clear()
        await start(bot)
        discord.realistic = True
        seats = [Seat(field) for _ in range(playing)]
        play = await traffic.play(bot, seats, every, laps)
    edits = sorted(call.applied_at for call in discord.calls if _shows_standings(call))
    return Crowd(entrants, play, discord.rate_limited, [b - a for a, b in pairwise(edits)])


def _shows_standings(call):
    titles = [embed.get("title") for embed in call.message_body.get("embeds") or []]
    return call.applied and titles == [f"Tournament · {HANDS} hands"]


async def _moves(fields, trials, tables, pause):
    async def move(pool):
        return await (await pool.reach_a_move(pause)).press()

    named = {}
    for field in fields:
        await start(field.bot)
        await turn_pictures_off(field.guild)
        pool = Pool([Seat(field) for _ in range(tables)])
        await asyncio.sleep(1)  # so that the standings have been redrawn and read
        await stagger(pool.parties, 1, 3)
        named[len(field.players)] = partial(move, pool)
    return await in_turn(named, trials, pause)


async def _close(field, tables, lead, pause):
    bot, channel = field.bot, field.channel
    await bot.stop()
    open_hands, other = count(bot.database, "entries WHERE in_play"), bot.discord.add_guild()
    pool = Pool([Party(other, new_players(other, 3)) for _ in range(tables)])
    posted_at, due = [], perf_counter() + lead
    bot.step_clock(field.closes_at - time.time() - lead)
    channel.on_post = lambda message: posted_at.append(perf_counter())
    await start(bot)
    await turn_pictures_off(other)
    if perf_counter() > due:
        raise AssertionError(f"The bot took over {lead} s to start, so the close was not seen")
    await asyncio.sleep(due - 2 - perf_counter())
    podium = channel.until(lambda: is_tournament_podium(channel.last), 600)
    _, answers = await play_during(pool, podium, pause)
    return Close(len(field.players), open_hands, posted_at[-1] - due, answers)
