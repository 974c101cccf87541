"""The casino on an SQLite in memory, with no Discord. It plays many seeded rounds quickly."""

import random
import sqlite3

from bot.casino import Session, blackjack_command
from bot.casino.bets import ALL, BetRequest
from bot.casino.play import joining, playing
from bot.casino.players import Caller, Player
from bot.casino.table import storage
from bot.casino.table.model import Seen
from bot.casino.table.phases import Lobby
from bot.game import Move
from bot.store.file import files

GUILD, CHANNEL = 1, 10


def sensible_move(round_, seat, can_pay):
    """Roughly basic strategy, except that the first seat insures."""
    legal = round_.legal_moves(seat)
    if Move.NO_INSURANCE in legal:
        return Move.INSURE if can_pay and seat == 0 else Move.NO_INSURANCE
    hand = round_.hand_in_play(seat)
    (total, soft), is_weak = hand.score, 2 <= round_.upcard.value <= 6
    if can_pay and Move.SPLIT in legal and total not in (10, 20) and (is_weak or total == 16):
        return Move.SPLIT
    if can_pay and Move.DOUBLE in legal and total in (10, 11):
        return Move.DOUBLE
    return Move.HIT if total < (18 if soft else 12 if is_weak else 17) else Move.STAND


class BareCasino:
    def __init__(self, seats, seed):
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        files.prepare(self.db)
        self.chance, self.now, self.events = random.Random(seed), 1e9, []
        players = [Player(n, f"Player {n}", f"player{n}") for n in range(1, seats + 1)]
        self.callers = {player: Caller(GUILD, CHANNEL, player) for player in players}

    def close(self):
        self.db.close()

    def run(self, action, *args):
        session = Session(self.db, self.now, lambda: self.chance.randbytes(32), events=self.events)
        return action(session, *args)

    def play_round(self):
        """Each friend bets 10 to 50, and now and then everything. Returns the paid table."""
        self.now += 20
        self.events.clear()
        for caller in self.callers.values():
            bet = ALL if self.chance.random() < 0.005 else self.chance.choice([10, 20, 50])
            _, chips, _ = self.run(blackjack_command.budget, caller)
            request = BetRequest(bet if bet is ALL else min(bet, chips))
            table = self.run(blackjack_command.sit, caller, request)
        if isinstance(table.phase, Lobby):
            table = self.run(joining.deal, caller, table.number, 60)
        while dealt := table.in_play:
            seat, caller = dealt.round.to_act[0], self.callers[dealt.to_act[0]]
            balance = self.run(table.bank.balance, caller.player.id)
            move = sensible_move(dealt.round, seat, balance >= dealt.round.seats[seat].bet)
            table = self.run(playing.play, caller, move, Seen(table.number, dealt.step))
        return table

    @property
    def table(self):
        return self.run(storage.load, CHANNEL)
