"""A tournament that many have entered, and players who go on with it on their private boards."""

import asyncio
import itertools
import os
import random
import re
import sqlite3
import time
from contextlib import closing
from time import perf_counter

from bot.casino import Session
from bot.casino.bets import BetRequest
from bot.casino.play import playing
from bot.casino.players import Caller, Player
from bot.casino.session import secret_seed
from bot.casino.table.model import Seen
from bot.casino.tournaments import entrants
from bot.game import Move
from tests.support.loopback import Response
from tests.support.loopback.players import READING_SECONDS
from tools.benchmark.answers import PATIENCE_AFTER_SLOW, Answer
from tools.benchmark.parties import NAMES
from tools.benchmark.stage import start

HANDS, PRIZE = 10, 10_000
OPEN_HANDS = 0.1
"""The share of entrants who have left a hand open."""
_TOTAL = re.compile(r"your turn: (?:soft )?(\d+)")


class Field:
    """A new server's tournament. Make it before the bot's start, and then `fill` it."""

    def __init__(self, bot, size):
        self.bot, self.guild = bot, bot.discord.add_guild()
        self.channel = self.guild.add_channel()
        names = itertools.islice(itertools.cycle(NAMES), size)
        self.players = [self.guild.add_player(f"{name} {n}") for n, name in enumerate(names)]
        self.resting = iter(self.players)
        """Those who have yet to come back for their other hands."""
        self.standings = self.closes_at = None

    async def fill(self):
        """Starts the tournament, and with the bot stopped has each entrant play a first hand."""
        await start(self.bot)
        manager = self.guild.add_player("Manager", admin=True)
        await manager.slash(self.channel, "casino tournament start", hands=HANDS, prize=PRIZE)
        self.standings = await self.channel.until(lambda: self.channel.last)
        await self.bot.stop()
        chance = random.Random(0)
        with closing(sqlite3.connect(self.bot.database)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            for player in self.players:
                self._play_first_hand(Session(db, time.time(), secret_seed), player, chance)
            # Or the bot would be grading all these hands while it is measured.
            db.execute("UPDATE rounds SET graded = 1")
        os.sync()

    def _play_first_hand(self, s, player, chance):
        who = Player(player.id, player.name, player.username)
        caller = Caller(self.guild.id, self.channel.id, who)
        mode = entrants.enter(s, caller).mode
        self.closes_at = mode.closes_at
        hand, bet = entrants.TournamentHand(mode.number, 0), BetRequest(chance.randint(50, 400))
        table, is_left_open = entrants.bet(s, caller, bet, hand), chance.random() < OPEN_HANDS
        while (dealt := table.in_play) and not is_left_open:
            move = Move.STAND if Move.STAND in dealt.round.coming_moves(0) else Move.NO_INSURANCE
            table = playing.play(s, caller, move, Seen(table.number, dealt.step), early=True)


class Seat:
    """One entrant at play, who is followed by another when they have no hands left.

    It can stand in for a `Party`. Its times leave out the delay of a realistic Discord, for which
    the calls must be logged.
    """

    watches_dealer = False

    def __init__(self, field):
        self.field, self.channel = field, field.channel
        self._player = self._board = None
        self._shown_at = 0

    @property
    def in_play(self):
        return self._board is not None and bool({"Stand", "No insurance"} & {*self._board.buttons})

    async def ready(self):
        await asyncio.sleep(self._shown_at + READING_SECONDS - perf_counter())

    async def press(self):
        await self.ready()
        is_move = self.in_play
        if is_move or (self._board and "50" in self._board.buttons):
            press = self._player.tap(self._board, self._choose())
        else:
            self._player = next(self.field.resting)
            press = self._player.tap(self.field.standings, "Play")
        version = press.source.version
        if not await press.answered():
            return Answer(float("inf"), is_move)
        latency, is_deferred = _until_callback(press), press.type is Response.DEFERRED_UPDATE
        if is_deferred:
            await self.channel.until(lambda: _is_shown(press, version), PATIENCE_AFTER_SLOW)
        board = press.message if press.private else press.followups[0]
        if not board.embed:
            raise AssertionError(f"{press!r} was refused: {board}")
        self._board, self._shown_at = board, perf_counter()
        return Answer(
            latency,
            is_move,
            deferred=is_deferred,
            board=True,
            pictured=bool(board.files),
            settled=press.source.private and not self.in_play,
        )

    def _choose(self):
        if not self.in_play:
            return "50"
        if "No insurance" in self._board.buttons:
            return "No insurance"
        return "Hit" if int(_TOTAL.search(self._board.text)[1]) < 17 else "Stand"


def _is_shown(press, version):
    return press.source.version > version if press.source.private else press.followups


def _until_callback(press):
    discord = press.channel.guild.discord
    if not discord.realistic:
        return press.latency
    own = (call for call in reversed(discord.calls) if call.interaction is press)
    return next(call.at for call in own if call.route == "callback") - press.sent_at
