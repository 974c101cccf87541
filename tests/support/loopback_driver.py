"""The driver for the loopback Discord: it plays as three friends, and reads the bot's store."""

import asyncio
import sqlite3
import time
from contextlib import closing, contextmanager

from bot.casino import Session
from bot.casino.session import secret_seed
from bot.store import servers
from tests.support.board_checks import boards, lags, reading, stored
from tests.support.simcord_driver import stack
from tests.support.stacking import dealing_order

PATIENCE = 30


def tamper(database, action, *args):
    """Run one of the casino's actions behind the bot's back."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        return action(Session(db, time.time(), secret_seed), *args)


def set_reveal(s, guild, reveal):
    servers.set_options(s.db, guild, servers.options(s.db, guild) | {"reveal": reveal})


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


class LoopbackDriver:
    """A new server on the loopback Discord, with one channel and three friends.

    `bot` is a BotProcess or an InProcessBot. It need not have started yet.
    """

    def __init__(self, discord, bot=None):
        self.discord, self.bot = discord, bot
        self.database = bot and bot.database
        self.guild = discord.add_guild()
        self.channel = self.guild.add_channel()
        self.friends = [self.guild.add_player(name) for name in ("Alice", "Bob", "Carol")]
        self.alice, self.bob, self.carol = self.friends

    async def lobby(self, *hands, dealer="10 7", draws="", reveal=False):
        """Seat a friend for each hand, at 100 chips, with the cards stacked for the deal.

        The dealer's turn takes seconds, so it is shown only with `reveal`.
        """
        # On a thread, since a bot on this loop may hold the lock for its clean-up after a start.
        await asyncio.to_thread(tamper, self.database, set_reveal, self.guild.id, reveal)
        for friend in self.friends[: len(hands)]:
            await self.slash(friend, "blackjack", bet="100")
            await self.up_to_date()
        self.stack(*hands, dealer=dealer, draws=draws)

    def stack(self, *hands, dealer="10 7", draws=""):
        tamper(self.database, stack, self.channel.id, dealing_order(hands, dealer, draws))

    async def deal(self, *hands, **cards):
        await self.lobby(*hands, **cards)
        await self.click(self.alice, "Deal")
        await self.up_to_date()
        await self.round_trip()

    async def deal_again(self, *hands, **cards):
        """Deal the next round to the same two or three friends. The last to come back starts it."""
        first, *others = self.friends[: len(hands)]
        await self.slash(first, "blackjack", bet="100")
        self.stack(*hands, **cards)
        for friend in others:
            await self.slash(friend, "blackjack", bet="100")

    async def all_stand(self):
        """Each player types `/stand`, which is quicker than a press since it needs no reading."""
        while dealt := self.table.in_play:
            await self.round_trip()
            await self.slash(next(f for f in self.friends if f.id == dealt.to_act[0].id), "stand")

    def click(self, friend, label):
        return friend.click(self.board.snapshot(), label)

    def slash(self, friend, command, **options):
        return friend.slash(self.channel, command, **options)

    async def round_trip(self):
        """Wait until the bot has dealt with all the events that were sent before."""
        await self.slash(self.alice, "help")

    async def told(self, interaction):
        """What the player is told in private."""

        def words():
            messages = [interaction.message, *interaction.followups]
            return "".join(message.text for message in messages if message and message.private)

        return await self.until(words)

    async def until(self, predicate):
        return await self.discord.until(predicate, PATIENCE)

    async def up_to_date(self, moves=None, **allowed):
        """Wait for the channel to show the stored table, and for that to have these moves."""
        give_up = time.monotonic() + PATIENCE
        with reading(self.database) as db:
            while behind := moves not in (None, self.moves) or lags(db, self.channel, **allowed):
                assert time.monotonic() < give_up, (behind, self.moves)
                await asyncio.sleep(0.02)

    def fault(self, effect, route=None, **options):
        return self.discord.faults.add(effect, route=route, channel=self.channel, **options)

    def calls(self, *routes):
        mine = [call for call in self.discord.calls if call.channel is self.channel]
        return [call for call in mine if not routes or call.route in routes]

    @property
    def boards(self):
        return boards(self.channel)

    @property
    def board(self):
        return self.boards[-1]

    @property
    def table(self):
        with reading(self.database) as db:
            return stored(db, self.channel)

    @property
    def moves(self):
        table = self.table
        actions = table.dealt.round.actions if table and table.dealt else ()
        return " ".join(move for _, move in actions)

    @property
    def chips(self):
        """The balances of the friends who have played."""
        with reading(self.database) as db:
            balances = dict(
                db.execute("SELECT user, balance FROM accounts WHERE guild = ?", (self.guild.id,))
            )
        return [balances[friend.id] for friend in self.friends if friend.id in balances]
