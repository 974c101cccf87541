"""What the host's tests share: a table of two, and a way to read a refusal."""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from bot.casino import Session
from bot.casino.session import secret_seed
from bot.host.exits import NEEDS_THE_HOST
from tests.support.loopback.launcher import INSTALLED
from tests.support.simcord_driver import stack
from tests.support.stacking import dealing_order

ROOT = Path(__file__).parents[2]
(BOT,) = INSTALLED


def after(setup, *arguments):
    """A command that runs some Python first, to stand in for another machine."""
    program = f"import sys\n{setup}\nfrom bot.cli import main\nsys.exit(main())"
    return sys.executable, "-c", program, *arguments


async def refused(process, code=NEEDS_THE_HOST):
    """The one line, other than the log's INFO, that the process ends with."""
    assert await process.wait() == code, process.output
    (line,) = complaints(process)
    return line


def complaints(process):
    return [line for line in process.output.splitlines() if " INFO " not in line]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


class Game:
    """Alice and Bob bet 100 each against a dealer's 18. She wins by hitting, and he loses."""

    def __init__(self, discord):
        guild = discord.add_guild()
        self.channel = guild.add_channel()
        self.alice, self.bob = guild.add_player("Alice"), guild.add_player("Bob")

    async def begin(self, database):
        """Up to the middle of Alice's hand."""
        await self.alice.slash(self.channel, "blackjack", bet="100")
        await self.bob.slash(self.channel, "blackjack", bet="100")
        with closing(sqlite3.connect(database)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            order = dealing_order(["5H 6H", "10C 7C"], "8D 10D", "2S 7S")
            stack(Session(db, time.time(), secret_seed), self.channel.id, order)
        await self.alice.click(self.channel.last, "Deal")
        self.board = (await self.alice.click(self.channel.last, "Hit")).message
        await self.shows("`5♥` `6♥` `2♠` · 13")
        self.old_buttons = self.board.snapshot()

    async def finish(self):
        await self.alice.click(self.old_buttons, "Hit")
        await self.shows("`5♥` `6♥` `2♠` `7♠` · 20")
        await self.alice.click(self.board, "Stand")
        await self.shows("▶ **Bob**")
        await self.bob.click(self.board, "Stand")
        await self.shows("· 20 · +100 → 1,100")
        assert "· 17 · −100 → 900" in self.board.text

    async def shows(self, text):
        await self.channel.until(lambda: text in self.board.text)
