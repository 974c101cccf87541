"""Seeded strategies of all ins, gifts, `/forget`, leaving and matches, against books kept here."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from bot.casino import Session
from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period
from bot.casino.admin import forgetting, housekeeping
from bot.casino.bets import ALL, BetRequest
from bot.casino.matches import entry, secret_bets
from bot.casino.play import daily, leaving, playing, solo, timeouts
from bot.casino.players import Caller, Player
from bot.casino.refusals import JustForgot, Refusal
from bot.casino.session import DAY
from bot.casino.table import storage
from bot.game import Move
from bot.store import accounts

CHEAT, FRIEND = (Caller(1, 10, Player(n, f"Player {n}", f"player{n}")) for n in (1, 2))
STARTING_CHIPS = 1000


class Gambler:
    def __init__(self, db, seed):
        self.db, self.chance, self.now = db, random.Random(seed), 1e9
        self.forgot_at = self.daily_at = -DAY
        self.net = 0
        """Of every round since the last `/forget`, however it ended."""
        self.did = Counter()

    def run(self, action, *args):
        self.db.execute("BEGIN")
        try:
            result = action(Session(self.db, self.now, lambda: self.chance.randbytes(32)), *args)
        except Refusal:
            self.db.rollback()
            raise
        self.db.commit()
        return result

    @property
    def just_forgot(self):
        return self.now < self.forgot_at + DAY

    @property
    def chips(self):
        account = accounts.find(self.db, 1, CHEAT.player.id)
        return account.balance + account.staked if account else 0

    @property
    def given(self):
        gifts = "SELECT total(amount) FROM ledger WHERE user = 1 AND reason IN ('daily', 'top-up')"
        return STARTING_CHIPS + self.db.execute(gifts).fetchone()[0]

    def all_in(self):
        self.top_up()
        before, table = self.chips, self.run(solo.sit, CHEAT, BetRequest(ALL))
        assert not self.just_forgot
        assert before == self.given + self.net, "a stake won at no risk"
        if self.chance.random() < 0.2:  # sits on the hand for a day
            self.now += DAY
        while table.in_play:
            with suppress(Refusal):
                self.escape(table)
            table = self.run(storage.load_by_id, table.id)
        self.net += self.chips - before
        self.lost = self.chips < before
        self.did["played"] += 1

    def escape(self, table):
        """Having seen the hand: play it, or try a way out of it."""
        match self.chance.randrange(5):
            case 0:
                self.forget()
            case 1:
                self.run(leaving.leave, CHEAT, table.decision)
            case 2:
                self.run(timeouts.time_out, table.id, table.countdown.timers[0])
            case 3:
                self.run(entry.call, CHEAT)
            case _:
                self.run(playing.play, CHEAT, self.chance.choice(list(Move)), table.decision)

    def top_up(self):
        before = self.chips
        self.run(chips.count, CHEAT)
        assert self.chips <= max(before, STARTING_CHIPS)

    def daily(self):
        self.run(daily.claim, CHEAT)
        assert not self.just_forgot
        assert self.now // DAY > self.daily_at // DAY
        self.daily_at = self.now

    def forget(self):
        self.run(forgetting.forget, 1, CHEAT.player.id)
        self.forgot_at, self.net = self.now, 0

    def match(self):
        """The friend forfeits, or the cheat does, after an all in."""
        self.top_up()
        before = self.chips
        number = self.run(entry.call, CHEAT).number
        self.run(entry.join, FRIEND, number)
        self.run(partial(entry.start, is_manager=True), FRIEND, number)
        for caller in (CHEAT, FRIEND):
            table = self.run(secret_bets.bet, caller, BetRequest(ALL))
        with suppress(Refusal):
            self.run(leaving.leave, self.chance.choice([CHEAT, FRIEND]), table.decision)
        while (table := self.run(storage.load, 10)).active:
            self.run(timeouts.time_out, table.id, table.countdown.timers[0])
        assert self.chips == before

    def wait(self):
        self.now += self.chance.choice([60, 3600, DAY - 1, DAY])
        self.run(housekeeping.purge)

    def ranked(self):
        return {
            (by, period): place.value
            for by in Measure
            for period in Period
            for place in self.run(stats.ranking, 1, 0, by, period).places
            if place.user == CHEAT.player.id
        }


@pytest.mark.parametrize("seed", range(12))
def test_a_ranking_holds_every_loss_beside_every_win_or_else_nothing_for_a_day(db, seed):
    cheat = Gambler(db, seed)
    steps = [cheat.all_in, cheat.wait, cheat.top_up, cheat.daily, cheat.forget, cheat.match]
    taste = [3, 2, *(cheat.chance.random() for _ in steps[2:])]
    for step in [cheat.all_in, *cheat.chance.choices(steps, taste, k=80)]:
        try:
            step()
            if step == cheat.all_in and cheat.lost and seed % 2:
                cheat.forget()
                cheat.daily()
        except Refusal as refusal:
            cheat.did[type(refusal)] += 1
        ranked = cheat.ranked()
        assert not (cheat.just_forgot and (ranked or cheat.chips))
        assert ranked.get((Measure.WINNINGS, Period.ALL_TIME), 0) == cheat.net
    assert cheat.did["played"]
    assert cheat.did[JustForgot] or not seed % 2
