"""Random players, moves, timeouts and settings."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.casino import Session, chips, deadlines, forgetting, managing, playing, saving, seating
from bot.casino.audit import audit
from bot.casino.refusals import Refusal
from bot.casino.table import Player, Visit
from bot.game import DECK, Move
from bot.game.scoring import is_natural
from bot.render import board
from bot.render.from_table import view_of
from bot.render.refusals import explain
from bot.store import rounds
from tests.stacking import stacked

GUILD, CHANNELS = 1, (10, 11)
PLAYERS = [Player(n, f"Player {n}", f"player{n}") for n in range(1, 11)]


class Evening:
    def __init__(self, db, seed):
        self.db, self.rng, self.now, self.moves = db, random.Random(seed), 1e9, Counter()

    def run(self, action, *args):
        self.db.execute("BEGIN")
        try:
            result = action(Session(self.db, self.now, lambda: self.rng.randbytes(32)), *args)
        except Refusal as refusal:
            self.db.rollback()
            assert explain(refusal)
            return None
        self.db.commit()
        for table in getattr(result, "tables", ()):
            stored = saving.load_board(Session(self.db, self.now, bytes), table.board_id)
            assert stored == table, "a table must come back from the store as it was saved"
        return result

    def new_settings(self):
        pick = self.rng.choice
        options = {
            "decks": pick([1, 1, 2, 3, 4, 5, 6, 7, 8]),
            "blackjack_pays": pick(["3:2", "6:5"]),
            "min_bet": pick([10, 15, 101]),
            "max_bet": pick([100, 333, 10**9]),
            "turn_seconds": pick([10, 30, 86_400]),
            "starting_chips": pick([0, 55, 1000]),
            "daily_chips": pick([0, 500]),
        }
        switches = ["hits_soft_17", "double_after_split", "surrender", "pictures", "hints"]
        self.run(managing.configure, GUILD, options | {s: pick([True, False]) for s in switches})

    def step(self, channel):
        rng, table = self.rng, self.run(saving.load, channel)
        visit = Visit(GUILD, channel, rng.choice(PLAYERS))
        self.now += rng.random()
        if table and table.live_round and rng.random() < 0.6:
            seat = rng.choice(table.round.to_act)
            legal = table.round.legal_moves(seat)
            move = Move.SPLIT if Move.SPLIT in legal else rng.choice(legal)
            visit = visit._replace(player=table.seats[seat].player)
            if self.run(playing.press, visit, move, playing.Seen(table.number, table.step)):
                self.moves[move] += 1
            return
        number = table.number - rng.choice([0, 0, 1]) if table else 0
        bet = rng.choice([None, "10", "11", "101", "half", "all", "0", "x"])
        choices = {
            lambda: self.run(seating.sit, visit, bet, rng.choice([None, "luck"])): 30,
            lambda: self.run(seating.join, visit, number): 10,
            lambda: self.run(seating.deal, visit, number): 15,
            lambda: self.run(seating.leave, visit): 6,
            lambda: self.run(playing.command, visit, rng.choice(list(Move))): 6,
            lambda: self.run(playing.ask_hint, visit): 4,
            lambda: self.run(chips.claim_daily, visit): 2,
            lambda: self.run(chips.count, visit): 2,
            lambda: self.time_out(channel): 8,
            lambda: self.run(deadlines.give_full_turn, channel): 1,
            lambda: self.run(deadlines.abandon, channel): 0.5,
            lambda: self.run(managing.close, visit): 0.5,
            self.new_settings: 2,
        }
        rng.choices(list(choices), choices.values())[0]()

    def time_out(self, channel):
        table = self.run(saving.load, channel)
        if table and table.wake_at:
            self.now = max(self.now, table.wake_at)
            self.run(deadlines.tick, channel)

    def total(self, query):
        return self.db.execute(query).fetchone()[0] or 0


def seen(table):
    view = view_of(table, table.deadline)
    return board.board(view), board.buttons(view), view, board.alt_text(view)


def with_another_hole_card(table, rng):
    """The same moves on a shoe that differs in the hole card alone, and peeks the same."""
    round_ = table.round
    hole = rng.choice(
        [c for c in DECK if is_natural((round_.upcard, c)) == is_natural(round_.dealer)]
    )
    drawn = list(round_.shoe.drawn)
    drawn[2 * len(round_.seats) + 1] = hole
    twin = saving.deal(table.settings, stacked(table.shoe, drawn, round_.shoe.luck), table.seats)
    for seat, move in round_.actions:
        twin = twin.play(seat, move)
    assert twin.dealer[1] == hole
    return replace(table, round=twin)


@pytest.mark.parametrize("seed", range(6))
def test_chips_are_conserved_rounds_end_and_the_hole_card_stays_secret(db, tmp_path, seed):
    evening = Evening(db, seed)
    evening.new_settings()
    for n in range(900):
        channel = evening.rng.choice(CHANNELS)
        evening.step(channel)
        table = evening.run(saving.load, channel)
        shown = table and seen(table)
        if table and table.live_round and len(table.round.shoe.drawn) <= len(table.shoe.start):
            assert shown == seen(with_another_hole_card(table, evening.rng))
            assert table.shoe.seed.hex() not in repr(shown)
        if n % 100 == 0:
            assert audit(tmp_path / "blackjack.db").problems == []

    for channel in CHANNELS:
        for _ in range(50):
            evening.time_out(channel)
    assert evening.total("SELECT sum(staked) FROM accounts") == 0
    assert audit(tmp_path / "blackjack.db").problems == []

    # Played again from their records, the rounds account for every chip that wasn't a gift.
    played = [saving.read_round(row).round for row in rounds.ungraded(db, 10_000)]
    won = sum(r.payout(n) - seat.staked for r in played for n, seat in enumerate(r.seats))
    gifts = "SELECT sum(amount) FROM ledger WHERE reason IN ('welcome', 'daily', 'top-up')"
    assert evening.total("SELECT sum(balance) FROM accounts") == evening.total(gifts) + won
    assert evening.total("SELECT sum(net) FROM totals WHERE period = 0") == won
    assert len(played) > 20
    assert len(evening.moves) >= 6

    evening.run(forgetting.forget, GUILD, PLAYERS[0].id)
    assert audit(tmp_path / "blackjack.db").problems == []
