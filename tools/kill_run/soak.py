"""Kill the real bot at random moments while many tables play, and check it after each restart.

    python -m tools.kill_run --kills 1000 --seed 1

The seed decides the players' choices, Discord's delays and when the kills come. The cards, the
pauses on results and the system's scheduling are not seeded, so a run that fails keeps its database
and its log.
"""

import argparse
import asyncio
import random
import re
import shutil
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from bot.casino.admin.audit import audit
from tests.support.board_checks import reading
from tests.support.loopback import BotProcess, Delay, LoopbackDiscord, Response
from tests.support.loopback.interactions import CLICK
from tools.kill_run.crowd import Party
from tools.kill_run.match_party import MatchParty
from tools.kill_run.tournament_party import TournamentParty
from tools.kill_run.witness import Witness

# A party presses about once in 0.7 s, so it takes many to keep the bot busy. Many more would make
# each restart slow, since the bot redraws only 40 boards a second.
PARTY_SIZES = (1, 2, 2, 3, 3, 4, 5, 8, *(1, 2, 3) * 6)
MATCH_SIZES = (2, 4, 2, 3, 2, 2)
TOURNAMENT_SIZES = (2, 4, 6, 8)
LONGEST_PLAY = 0.9
CATCH_UP_SECONDS = 30
ROOT = Path(__file__).parents[2]
HURRIED = [sys.executable, "-m", "tools.kill_run.hurried"]


class Soak:
    def __init__(self, discord, folder, seed, command):
        self.discord, self.chance = discord, random.Random(seed)
        guilds = [discord.add_guild(), discord.add_guild()]
        self.parties = [
            Party(guilds[n % 2], f"T{n}", size, random.Random(f"{seed} {n}"))
            for n, size in enumerate(PARTY_SIZES)
        ]
        self.contests = [
            MatchParty(guilds[n % 2], f"M{n}", size, random.Random(f"{seed} match {n}"))
            for n, size in enumerate(MATCH_SIZES)
        ]
        self.hosts = [
            TournamentParty(guilds[n % 2], f"C{n}", size, random.Random(f"{seed} tournament {n}"))
            for n, size in enumerate(TOURNAMENT_SIZES)
        ]
        self.parties += self.contests + self.hosts
        self.witness = Witness(discord, self.parties)
        self.bot = BotProcess(discord, folder, command, env={"PYTHONPATH": ROOT})
        self.kills = 0
        # Slow calls land out of order, and leave more of them under way when the kill comes.
        for after in (False, True):
            discord.faults.add(Delay(0, 0.05, after=after), chance=0.3, seed=f"{seed} {after}")

    async def play_and_kill(self):
        began = time.perf_counter()
        playing = [asyncio.create_task(party.play()) for party in self.parties]
        try:
            # Timed from the first press that counts, since the players read their boards first.
            # That time began with the redraws, and so has been passing during the check.
            await self.discord.until(lambda: any(map(_counted, self._sent_since(began))), 30)
            await asyncio.sleep(self.chance.uniform(0, LONGEST_PLAY))
            due = time.perf_counter()
            # Presses come in waves, and a kill between two waves would interrupt nothing.
            await self.discord.until(lambda: self._sent_since(due), 30)
            await asyncio.sleep(self.chance.uniform(0, 0.01))
            await self._kill()
            cut_off = [sent for sent in self._sent_since(began) if sent.type is None]
            self.witness.counts["requests cut off"] += len(cut_off)
        finally:
            for task in playing:
                task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending

    async def kill_while_recovering(self):
        if self.chance.random() < 0.7:
            await self.bot.start().ready()
            await asyncio.sleep(self.chance.uniform(0, 0.08))
        else:
            self.bot.start()
            await asyncio.sleep(self.chance.uniform(0, 1))
        await self._kill()

    async def check(self, patience=CATCH_UP_SECONDS):
        books = asyncio.create_task(asyncio.to_thread(audit, self.bot.database))
        await asyncio.gather(*(party.ask_for_boards() for party in self.hosts))
        with reading(self.bot.database) as db:
            give_up = time.monotonic() + patience
            while (behind := self._lags_now(db)) and time.monotonic() < give_up:
                await asyncio.sleep(0.03)
            problems = behind + self.witness.examine(db)
            if not problems:
                self._scroll()
        problems += [f"ledger: {problem}" for problem in (await books).problems]
        return problems + self.discord.violations

    def _sent_since(self, moment):
        return [sent for sent in self.discord.interactions.values() if sent.sent_at > moment]

    def _lags_now(self, db):
        """Rounds open by themselves, so what follows reads the store as it is at this moment."""
        db.rollback()
        db.execute("BEGIN")
        return [lag for party in self.parties for lag in party.lags(db)]

    def _scroll(self):
        """Drop the chat and the keepsakes, or the stand-in's short history would drop a board."""
        for party in self.parties:
            for message in party.channel.messages:
                if not message.components:
                    party.channel.forget(message)

    async def _kill(self):
        assert self.bot.running, self.bot.output
        await self.bot.kill()
        self.kills += 1
        assert not re.search("ERROR|Traceback", self.bot.output), self.bot.output


def _counted(sent):
    """Only on a public board: a private one is not redrawn, so its player is ready sooner."""
    is_on_board = sent.kind == CLICK and not sent.source.private
    return is_on_board and sent.type not in (None, Response.DEFERRED_UPDATE)


@asynccontextmanager
async def soaking(folder, seed, command=HURRIED):
    async with LoopbackDiscord(history=100) as discord:
        soak = Soak(discord, folder, seed, command)
        try:
            await soak.bot.start().ready()
            yield soak
        finally:
            await soak.bot.kill()


async def run(soak, kills, progress=lambda: None):
    """The problems after the first restart that has any."""
    while soak.kills < kills:
        await soak.play_and_kill()
        if soak.kills < kills and soak.chance.random() < 0.15:
            await soak.kill_while_recovering()
        await soak.bot.start().ready()
        if problems := await soak.check():
            return problems
        progress()
    return []


async def _main(kills, seed):
    folder, began = Path(tempfile.mkdtemp(prefix="kills-")), time.monotonic()
    print(f"Seed {seed}, the bot of {ROOT}, in {folder}", flush=True)

    def progress():
        soak.witness.counts["podiums"] = sum(len(party.podiums) for party in soak.contests)
        seen = sum((party.counts for party in soak.hosts), soak.witness.counts)
        counts = ", ".join(f"{n:,} {what}" for what, n in sorted(seen.items()))
        print(f"{soak.kills} kills, {time.monotonic() - began:.0f} s: {counts}", flush=True)

    async with soaking(folder, seed) as soak:
        problems = await run(soak, kills, progress)
    if problems:
        print(f"FAILED after kill {soak.kills}:", *problems, sep="\n")
        return 1
    print(f"OK: {soak.kills} kills, with nothing lost, doubled or left behind.")
    shutil.rmtree(folder)
    return 0


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tools.kill_run", description=__doc__.splitlines()[0]
    )
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    sys.exit(asyncio.run(_main(args.kills, args.seed)))
