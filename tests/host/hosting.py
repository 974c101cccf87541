"""What the host's tests share: a table of two, and a way to read a refusal."""

import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.host.exits import SETUP_ERROR
from tests.support.loopback.launcher import INSTALLED
from tests.support.loopback_driver import LoopbackDriver

ROOT = Path(__file__).parents[2]
(BOT,) = INSTALLED


def after(setup, *arguments):
    """A command that runs some Python first, to stand in for another machine."""
    program = f"import sys\n{setup}\nfrom bot.cli import main\nsys.exit(main())"
    return sys.executable, "-c", program, *arguments


async def refused(process, code=SETUP_ERROR):
    """The one line, other than the log's INFO, that the process ends with."""
    assert await process.wait() == code, process.output
    (line,) = complaints(process)
    return line


async def stops_cleanly(bot, how=signal.SIGTERM, warning="Can't reach Discord"):
    """`warning` is in every line of the log that is above INFO."""
    assert await bot.stop(how) == 0
    assert all(warning in line for line in complaints(bot)), bot.output
    assert "Stopped." in bot.output
    assert not bot.database.with_name("blackjack.db-wal").exists()


def complaints(process):
    return [line for line in process.output.splitlines() if " INFO " not in line]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


class ScriptedRound(LoopbackDriver):
    """Alice and Bob bet 100 each against a dealer's 18. She wins by hitting, and he loses.

    Between `begin` and `finish`, a test can stop the bot, move its database or start another.
    """

    async def begin(self, database):
        """Play up to the middle of Alice's hand."""
        self.database = database
        await self.slash(self.alice, "blackjack", bet="100")
        await self.slash(self.bob, "blackjack", bet="100")
        self.stack("5H 6H", "10C 7C", dealer="8D 10D", draws="2S 7S")
        await self.click(self.alice, "Deal")
        self.message = (await self.click(self.alice, "Hit")).message
        await self.shows("`5♥` `6♥` `2♠` · 13")
        self.old_buttons = self.message.snapshot()

    async def finish(self):
        await self.alice.click(self.old_buttons, "Hit")
        await self.shows("`5♥` `6♥` `2♠` `7♠` · 20")
        await self.alice.click(self.message, "Stand")
        await self.shows("▶ **Bob**")
        await self.bob.click(self.message, "Stand")
        await self.shows("· 20 · +100 → 1,100")
        assert "· 17 · −100 → 900" in self.message.text

    async def shows(self, text):
        await self.channel.until(lambda: text in self.message.text)
